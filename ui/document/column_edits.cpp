#include "ui/document/column_edits.h"

#include "core/data/roles.h"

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

double ColumnEdits::period(int column) const
{
    try {
        return periodsOf(*m_document.project().table, m_document.project().data)[column];
    } catch (const InputError&) {
        return 0; // The document shows the message.
    }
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

void ColumnEdits::setPeriod(int column, double period) const
{
    m_document.edit(tr("Change Column"), [&](Project& project) {
        std::erase_if(project.data.cyclic,
                      [&](const std::string& entry) { return refersTo(columnOfEntry(entry), column); });
        if (period > 0)
            project.data.cyclic.push_back(columns()[column].name + '='
                                          + QString::number(period, 'g', QLocale::FloatingPointShortest).toStdString());
    });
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
