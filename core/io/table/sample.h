#pragma once

#include "core/io/table/table_text.h"

#include <span>
#include <string>
#include <vector>

namespace lehr {

enum class Content { Nothing, Value, Word };

struct SampledRecord {
    TextPosition position;
    TextPosition nextPosition;
    std::string_view raw;
    std::vector<std::string> fields; // A comment's are without its mark.
    std::vector<Content> contents;
    std::size_t filledWidth = 0;
    bool isComment = false;
    double quality = 0; // Up to 1, for how cleanly the separator cut it into values.
};

/// What most rows of a table look like.
struct RowShape {
    char separator = ',';
    std::size_t width = 0;
    std::size_t filledWidth = 0;   // Without the columns at the end that are always empty.
    std::vector<bool> holdsValues; // For each column: numbers or times, rather than words.
    std::size_t valueColumnCount = 0;

    [[nodiscard]] bool isValueColumn(std::size_t index) const { return index < width && holdsValues[index]; }
    [[nodiscard]] bool fits(const SampledRecord& record) const;
};

/// The first few thousand records that are not empty.
[[nodiscard]] std::vector<SampledRecord> sampleRecords(const TableText& source, char separator, TextPosition start,
                                                       std::optional<char> decimal);

/// `declaredWidth` is 0 unless the format declares one.
[[nodiscard]] RowShape findRowShape(std::span<const SampledRecord> records, char separator, std::size_t declaredWidth);

} // namespace lehr
