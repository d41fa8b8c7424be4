#pragma once

#include "ui/compare/study_session.h"

#include <QWidget>

namespace lehr {

/// Races activations, topologies or trainers on the document's data.
class ComparePage : public QWidget {
    Q_OBJECT
public:
    ComparePage(Document& document, StudySession& session, QWidget* parent = nullptr);

    [[nodiscard]] StudySession& session() { return *m_session; }

private:
    [[nodiscard]] QWidget* createRankingCard();

    StudySession* m_session;
};

} // namespace lehr
