// Trains an example in the real window, on the host, and prints the frame rate and the memory at intervals.
// Usage: frame_bench EXAMPLE SECONDS
#include "core/data/examples.h"
#include "ui/common/style.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QFile>

#include <algorithm>
#include <cstdio>

namespace {

/// Counts the times that a window is repainted.
class FrameCounter : public QObject {
public:
    FrameCounter() { m_sinceFrame.start(); }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() == QEvent::UpdateRequest) {
            ++frames;
            longestGap = std::max(longestGap, m_sinceFrame.restart());
        }
        return false;
    }

    int frames = 0;
    qint64 longestGap = 0;

private:
    QElapsedTimer m_sinceFrame;
};

/// Linux only; elsewhere empty.
QByteArray residentMemory()
{
    QFile status("/proc/self/status");
    const QByteArray text = status.open(QIODevice::ReadOnly) ? status.readAll() : QByteArray();
    return QString::fromUtf8(text).section("VmRSS:", 1).section('\n', 0, 0).trimmed().toUtf8();
}

} // namespace

int main(int argc, char* argv[])
{
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    const int seconds = arguments.value(2, "60").toInt();
    lehr::applyStyle();
    lehr::MainWindow window;
    window.show();
    window.files().openExample(lehr::findExample(arguments.value(1, "spirals").toStdString()));
    window.document().edit("Settings", [&](lehr::Project& project) {
        project.options.seconds = seconds;
        project.options.devices = "host";
    });
    FrameCounter counter;
    window.installEventFilter(&counter);

    QElapsedTimer interval;
    interval.start();
    QTimer reports;
    QObject::connect(&reports, &QTimer::timeout, [&] {
        std::printf("%.1f frames a second, longest gap %lld ms, resident %s\n",
                    1000.0 * std::exchange(counter.frames, 0) / static_cast<double>(interval.restart()),
                    std::exchange(counter.longestGap, 0), residentMemory().constData());
    });
    reports.start(100 * seconds);
    QObject::connect(&window.document(), &lehr::Document::runsChanged, [] { QApplication::exit(); });
    window.controller().start();
    return QApplication::exec();
}
