#include "core/insight/carried_roles.h"

#include <lehr/error.h>

#include <set>
#include <tuple>

namespace lehr {

std::vector<std::string> forgetMissingColumns(DataOptions& options, const Table& table)
{
    std::set<std::string> missing;
    const auto isMissing = [&](const std::string& name) {
        if (name == noColumns)
            return false;
        try {
            std::ignore = resolveColumn(table, name);
            return false;
        } catch (const InputError&) {
            missing.insert(name);
            return true;
        }
    };
    if (std::erase_if(options.targets, isMissing) > 0)
        options.task.reset();
    for (auto* list : {&options.ignored, &options.kept, &options.categorical, &options.logScale, &options.increasing,
                       &options.decreasing})
        std::erase_if(*list, isMissing);
    for (auto* list : {&options.cyclic, &options.units})
        std::erase_if(*list, [&](const std::string& entry) { return isMissing(columnOfEntry(entry)); });
    if (options.split == SplitKind::Group && isMissing(options.groupColumn)) {
        options.split = SplitKind::Automatic;
        options.groupColumn.clear();
    }
    for (std::string* column : {&options.series, &options.rowWeights}) {
        if (!column->empty() && isMissing(*column))
            column->clear();
    }
    return {missing.begin(), missing.end()};
}

} // namespace lehr
