#pragma once

#include "core/data/encoding.h"
#include "core/io/table/sample.h"

#include <string>
#include <vector>

namespace lehr {

/// The model that a table is read for.
struct ModelNeeds {
    const Encoding& encoding;
    TargetUse targetUse; // If they are ignored, the table is to be predicted, and every row must keep its place.
    std::vector<std::string> carried = {}; // Columns whose cells are wanted as they were typed.
};

/// Where a table lies in a text, and how its lines are cut.
struct Layout {
    RowShape shape;
    std::size_t headerLine = 0; // 0 if there is none.
    std::vector<std::string> headerFields;
    std::vector<std::string> names; // One a column; blank where the header has none.
    std::size_t topLine = 1;        // The header's first line, or else the first row's.
    TextPosition start;             // After any line that only announces the format.
    TextPosition firstRow;
    int declaredTargets = 0;
    bool expectsEmptyLines = false;
    std::vector<std::string> warnings;
    std::vector<Doubt> doubts;

    // For a model whose columns were all found.
    std::vector<const Feature*> features; // One a column; null for those that it does not use.
    bool keepsEveryRow = false;
    bool keepsEmptyColumns = false; // They count, where columns are matched by position.

    [[nodiscard]] const Feature* feature(std::size_t column) const
    {
        return column < features.size() ? features[column] : nullptr;
    }
};

/// `model` may be null. Throws InputError, which calls the text `name`.
[[nodiscard]] Layout findLayout(const TableText& source, const std::string& name, const ReadingOptions& options,
                                const ModelNeeds* model);

/// Makes one of the records the header.
void takeHeader(Layout& layout, std::span<const SampledRecord> records, std::size_t header);

} // namespace lehr
