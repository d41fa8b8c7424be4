// Trains an example in the real window, on the host, and prints the frame rate and the memory at intervals.
// For Linux. Usage: frame_bench EXAMPLE SECONDS
#include "core/data/examples.h"
#include "ui/common/style.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QFile>

#include <algorithm>
#include <cstdio>
#include <ctime>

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

/// Of the calling thread. Unlike the frame rate, it does not depend on what else the machine is doing.
double processorMilliseconds()
{
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
}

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
    double spent = processorMilliseconds();
    QTimer reports;
    QObject::connect(&reports, &QTimer::timeout, [&] {
        const int frames = std::exchange(counter.frames, 0);
        const double before = std::exchange(spent, processorMilliseconds());
        std::printf("%.1f frames a second, %.1f ms of work each, longest gap %lld ms, resident %s\n",
                    1000.0 * frames / static_cast<double>(interval.restart()), (spent - before) / frames,
                    std::exchange(counter.longestGap, 0), residentMemory().constData());
    });
    reports.start(100 * seconds);
    QObject::connect(&window.document(), &lehr::Document::runsChanged, [] { QApplication::exit(); });
    window.controller().start();
    return QApplication::exec();
}
