#include "ui/document/column_edits.h"

#include <QLocale>
#include <algorithm>

namespace lehr {

Role ColumnEdits::role(int column) const
{
    if (isListed(&DataOptions::targets, column))
        return Role::Target;
    if (isListed(&DataOptions::ignored, column))
        return Role::Ignored;
    const Role chosen = m_document.dataset() ? m_document.dataset()->columns[column].role : Role::Input;
    if (chosen == Role::Target)
        return m_document.project().data.targets.empty() ? Role::Target : Role::Input;
    return isListed(&DataOptions::kept, column) ? Role::Input : chosen;
}

bool ColumnEdits::isOnlyTarget(int column) const
{
    return role(column) == Role::Target && m_document.project().data.targets.size() <= 1;
}

bool ColumnEdits::isListed(List list, int column) const
{
    return std::ranges::any_of(m_document.project().data.*list,
                               [&](const std::string& reference) { return refersTo(reference, column); });
}

Treatment ColumnEdits::treatment(int column) const
{
    const DataOptions& options = m_document.project().data;
    Treatment treatment;
    try {
        treatment = namedTreatments(*m_document.project().table, options)[column];
    } catch (const InputError&) {
        return {}; // The document shows the message.
    }
    if (!m_document.dataset())
        return treatment;
    for (const Feature* feature : m_document.dataset()->encoding.features(TargetUse::Require)) {
        if (feature->column == column) {
            return {options.logScale.empty() ? feature->isLog : treatment.isLog,
                    options.cyclic.empty() ? feature->period : treatment.period, feature->hasZeroFloor};
        }
    }
    return treatment;
}

void ColumnEdits::setRole(int column, Role role) const
{
    if (role == this->role(column))
        return;
    m_document.edit(tr("Set Column Role"), [&](Project& project) {
        // A guessed target is written down first, or the guess would move with this edit.
        for (int other = 0; other < std::ssize(columns()); ++other) {
            if (project.data.targets.empty() && this->role(other) == Role::Target)
                enlist(project.data.targets, other, true);
        }
        assign(project.data, column, role);
    });
}

void ColumnEdits::setOnlyTarget(int column) const
{
    if (isOnlyTarget(column))
        return;
    m_document.edit(tr("Set Target"), [&](Project& project) {
        project.data.targets.clear();
        project.data.task.reset();
        assign(project.data, column, Role::Target);
    });
}

void ColumnEdits::setListed(List list, int column, bool listed) const
{
    m_document.edit(tr("Change Column"), [&](Project& project) { enlist(project.data.*list, column, listed); });
}

void ColumnEdits::setDirection(int column, int direction) const
{
    m_document.edit(tr("Change Column"), [&](Project& project) {
        enlist(project.data.increasing, column, direction > 0);
        enlist(project.data.decreasing, column, direction < 0);
    });
}

void ColumnEdits::setPeriod(int column, double period) const
{
    setTreatment(column, {.period = period}, &DataOptions::cyclic);
}

void ColumnEdits::setLogScale(int column, bool isLog) const
{
    setTreatment(column, {.isLog = isLog}, &DataOptions::logScale);
}

/// A list that names a column overrules Lehr for all of them, so its choices for the others are written down too.
void ColumnEdits::setTreatment(int column, Treatment wanted, List list) const
{
    std::vector<std::string> entries;
    for (int other = 0; other < std::ssize(columns()); ++other) {
        const Treatment own = other == column ? wanted : treatment(other);
        if (list == &DataOptions::logScale && own.isLog)
            entries.push_back(columns()[other].name);
        if (list == &DataOptions::cyclic && own.period > 0) {
            entries.push_back(columns()[other].name + '='
                              + QString::number(own.period, 'g', QLocale::FloatingPointShortest).toStdString());
        }
    }
    if (entries.empty())
        entries.emplace_back(noColumns);
    m_document.edit(tr("Change Column"), [&](Project& project) { project.data.*list = entries; });
}

bool ColumnEdits::refersTo(const std::string& reference, int column) const
{
    return reference == columns()[column].name
           || (reference == std::to_string(column + 1)
               && std::ranges::find(columns(), reference, &Column::name) == columns().end());
}

void ColumnEdits::assign(DataOptions& options, int column, Role role) const
{
    enlist(options.targets, column, role == Role::Target);
    enlist(options.ignored, column, role == Role::Ignored);
    enlist(options.kept, column, role == Role::Input);
}

void ColumnEdits::enlist(std::vector<std::string>& list, int column, bool listed) const
{
    std::erase_if(list, [&](const std::string& reference) { return refersTo(reference, column); });
    if (listed)
        list.push_back(columns()[column].name);
}

} // namespace lehr
