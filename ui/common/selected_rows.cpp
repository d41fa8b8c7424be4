#include "ui/common/selected_rows.h"

#include <algorithm>

namespace lehr {

void SelectedRows::select(RowList rows)
{
    m_isSelected.assign(rows.empty() ? 0 : std::ranges::max(rows) + 1, false);
    for (const std::uint32_t row : rows)
        m_isSelected[row] = true;
    rows.clear();
    for (std::uint32_t row = 0; row < m_isSelected.size(); ++row) {
        if (m_isSelected[row])
            rows.push_back(row);
    }
    if (std::exchange(m_rows, rows) != rows)
        emit changed();
}

void SelectedRows::choose(const RowList& rows, Qt::KeyboardModifiers keys)
{
    RowList chosen = rows;
    if (keys.testFlag(Qt::ControlModifier)) {
        const bool removes = std::ranges::all_of(rows, [this](std::uint32_t row) { return contains(row); });
        std::ranges::sort(chosen);
        RowList others;
        std::ranges::set_difference(m_rows, chosen, std::back_inserter(others));
        chosen.resize(removes ? 0 : chosen.size());
        chosen.insert(chosen.end(), others.begin(), others.end());
    }
    select(std::move(chosen));
}

} // namespace lehr
