#pragma once

#include "ui/common/card.h"
#include "ui/compare/study_session.h"

namespace lehr {

/// What all entries have in common, and the button that starts and stops the study.
class RulesPanel : public Card {
    Q_OBJECT
public:
    RulesPanel(Document& document, StudySession& session, QWidget* parent = nullptr);

private:
    void createForm(Document& document);
};

} // namespace lehr
