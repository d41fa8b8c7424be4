#pragma once

#include "ui/common/label.h"
#include "ui/compare/study_session.h"
#include "ui/document/training_controller.h"

namespace lehr {

/// One line on what is happening: the run that is going, what stands in the way of one, or how the last ended.
class StatusLine : public Label {
    Q_OBJECT
public:
    StatusLine(Document& document, TrainingController& controller, StudySession& comparison, QWidget* parent = nullptr);

private:
    void refresh();
    [[nodiscard]] QString describeLive(const LiveRun& live) const;

    Document& m_document;
    TrainingController& m_controller;
    StudySession& m_comparison;
};

} // namespace lehr
