#include "ui/common/messages.h"

#include "ui/common/background_task.h"

#include <QEventLoop>
#include <QGuiApplication>
#include <QMessageBox>

namespace lehr {

void showProblem(QWidget* parent, const QString& headline, const QString& detail)
{
    // In Qt 6.4 the text format does not reach the informative text, so the detail goes into the text itself.
    auto* box = new QMessageBox(QMessageBox::NoIcon, QGuiApplication::applicationDisplayName(),
                                headline + "\n\n" + detail, QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

bool runAndWait(QWidget* parent, const QString& failureHeadline, const std::function<void()>& work)
{
    QEventLoop loop;
    bool succeeded = false;
    BackgroundTask task;
    QObject::connect(&task, &BackgroundTask::failed, &loop, [&](const QString& message) {
        showProblem(parent, failureHeadline, message);
        loop.quit();
    });
    task.start(
        [&work](const std::stop_token&) {
            work();
            return true;
        },
        [&](bool done) {
            succeeded = done;
            loop.quit();
        });
    QGuiApplication::setOverrideCursor(Qt::WaitCursor);
    loop.exec(QEventLoop::ExcludeUserInputEvents);
    QGuiApplication::restoreOverrideCursor();
    return succeeded;
}

} // namespace lehr
