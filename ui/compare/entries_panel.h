#pragma once

#include "ui/common/card.h"
#include "ui/compare/study_session.h"

class QLineEdit;
class QListWidget;

namespace lehr {

class Label;

/// What is compared: the entries as chips, the presets that are not among them, and a field for typing more.
class EntriesPanel : public Card {
    Q_OBJECT
public:
    EntriesPanel(Document& document, StudySession& session, QWidget* parent = nullptr);

    /// False, with a message, if the text is no entry.
    bool add(const QString& text);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void createSubjectMenu();
    void askToDiscover();
    void showEntries();
    void toggle(int row);

    Document& m_document;
    StudySession& m_session;
    QListWidget* m_chips;
    QLineEdit* m_field;
    Label* m_message;
};

} // namespace lehr
