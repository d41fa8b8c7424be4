#include "core/data/doubts.h"

#include <lehr/error.h>

#include <algorithm>

namespace lehr {

void refuseDoubts(const Table& table, std::span<const ColumnUse> uses, bool isTargetGuessed)
{
    for (const Doubt& doubt : table.doubts) {
        const auto column = uses.empty() ? std::nullopt : findColumn(table, doubt.column);
        // A column that Lehr itself left out may be the very one that was misread.
        const bool isIgnored = column && uses[*column].role == Role::Ignored && uses[*column].reason.empty();
        const bool wasPassedOver =
            column && isTargetGuessed && std::ranges::count(uses.subspan(*column), Role::Target, &ColumnUse::role) == 0;
        if (!isIgnored && (wasPassedOver || !doubt.onlyMovesTarget))
            throw InputError(doubt.text + " To use the table as it was read, set --as-read.");
    }
}

} // namespace lehr
