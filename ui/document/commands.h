#pragma once

#include "ui/document/document.h"

namespace lehr {

[[nodiscard]] bool haveSameSettings(const Project& first, const Project& second);

/// Swaps the settings for others. It leaves the runs alone, so undoing never loses one.
class Document::EditSettings : public QUndoCommand {
public:
    /// Commands of one name and one `gesture` merge.
    EditSettings(Document& document, const QString& name, Project after, int gesture);

    void undo() override { m_document.applySettings(m_before); }
    void redo() override { m_document.applySettings(m_after); }
    [[nodiscard]] int id() const override { return m_gesture; }
    bool mergeWith(const QUndoCommand* other) override;

private:
    Document& m_document;
    Project m_before;
    Project m_after;
    int m_gesture;
};

/// Changes nothing when it is first done. Undoing it brings back the comparison that the project had then.
class Document::KeepComparison : public QUndoCommand {
public:
    explicit KeepComparison(Document& document);

    void undo() override;
    void redo() override;

private:
    Document& m_document;
    std::shared_ptr<const Study> m_other;
};

/// Replaces one run, or removes it if `after` is null. New runs are appended, so the index stays good.
class Document::ChangeRun : public QUndoCommand {
public:
    ChangeRun(Document& document, const QString& name, int index, std::shared_ptr<const Run> after);

    void undo() override;
    void redo() override;

private:
    Document& m_document;
    int m_index;
    std::shared_ptr<const Run> m_before;
    std::shared_ptr<const Run> m_after;
    int m_currentBefore = -1;
};

} // namespace lehr
