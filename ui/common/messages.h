#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace lehr {

/// Opens a message over the window, as plain text, and returns at once.
void showProblem(QWidget* parent, const QString& headline, const QString& detail);

/// Does `work` on another thread and returns when it has ended; meanwhile the window repaints but takes no input.
/// If it throws, the message is shown under `failureHeadline` and the result is false.
bool runAndWait(QWidget* parent, const QString& failureHeadline, const std::function<void()>& work);

} // namespace lehr
