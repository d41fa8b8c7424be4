#pragma once

#include "ui/document/training_controller.h"
#include "ui/panels/note_row.h"

#include <QPointer>

class QVBoxLayout;

namespace lehr {

class Label;
class LinkButton;

/// Says whether the shown model is any good, and what Lehr decided or doubts. One click overrules a decision.
class VerdictPanel : public QWidget {
    Q_OBJECT

public:
    VerdictPanel(Document& document, TrainingController& controller, QWidget* parent = nullptr);

    /// The network's scores have no rows before it is trained.
    void showScores(const Encoding& encoding, Loss loss, const Scores& network, const Baselines& baselines);

signals:
    void rowsRequested();
    /// The user wants the table's file read again, in this way.
    void readingChosen(const ReadingOptions& reading);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] QList<Note> notes();
    [[nodiscard]] Note noteOf(const Warning& warning, Tone tone, bool mayAct = true);
    void apply(const Remedy& remedy, const QString& name);
    void showNotes();
    void openAllNotes();

    Document& m_document;
    TrainingController& m_controller;
    Label* m_result;
    Label* m_comparison;
    LinkButton* m_allNotes;
    QVBoxLayout* m_firstNotes;
    QPointer<QVBoxLayout> m_dialogNotes;
    QStringList m_shownNotes;
    int m_remedyStep = -1; // The undo stack's index after the last remedy.
};

} // namespace lehr
