#include "ui/document/commands.h"

namespace lehr {

bool haveSameSettings(const Project& first, const Project& second)
{
    return first.data == second.data && first.design == second.design && first.options == second.options
           && first.testTable == second.testTable && first.study == second.study
           && first.studyTables == second.studyTables && first.scenarios == second.scenarios;
}

Document::EditSettings::EditSettings(Document& document, const QString& name, Project after, int gesture)
    : QUndoCommand(name)
    , m_document(document)
    , m_before(document.project())
    , m_after(std::move(after))
    , m_gesture(gesture)
{
}

bool Document::EditSettings::mergeWith(const QUndoCommand* other)
{
    if (other->text() != text())
        return false;
    m_after = static_cast<const EditSettings*>(other)->m_after;
    setObsolete(haveSameSettings(m_before, m_after));
    return true;
}

Document::KeepComparison::KeepComparison(Document& document)
    : QUndoCommand(Document::tr("Compare"))
    , m_document(document)
    , m_other(document.project().comparison)
{
}

void Document::KeepComparison::undo()
{
    redo();
}

void Document::KeepComparison::redo()
{
    m_document.setStudy(&Project::comparison, std::exchange(m_other, m_document.project().comparison));
}

Document::ChangeRun::ChangeRun(Document& document, const QString& name, int index, std::shared_ptr<const Run> after)
    : QUndoCommand(name)
    , m_document(document)
    , m_index(index)
    , m_before(document.project().runs.at(index))
    , m_after(std::move(after))
{
}

void Document::ChangeRun::undo()
{
    Project& project = m_document.m_project;
    if (m_after)
        project.runs[m_index] = m_before;
    else
        project.runs.insert(project.runs.begin() + m_index, m_before);
    project.currentRun = m_currentBefore;
    emit m_document.runsChanged();
}

void Document::ChangeRun::redo()
{
    Project& project = m_document.m_project;
    m_currentBefore = project.currentRun;
    if (m_after) {
        project.runs[m_index] = m_after;
    } else {
        lehr::removeRun(project, m_index);
    }
    emit m_document.runsChanged();
}

} // namespace lehr
