#pragma once

#include "core/data/encoding.h"
#include "core/data/table.h"

#include <filesystem>
#include <functional>
#include <stop_token>
#include <string>
#include <vector>

namespace lehr {

struct Reading {
    Table table;
    ReadingOptions used;                 // Every setting that can be detected; the sheet for a workbook only.
    std::vector<std::string> firstLines; // As they stand in the file, for a preview.
    std::vector<std::string> sheets;     // Of a workbook.
};

/// Who a table is read for, and who watches.
struct ReadingContext {
    /// A model that is to predict the table, or with its targets to be scored on it. Each of its columns is then read
    /// as the training table wrote it, and no row's values depend on another row.
    const Encoding* model = nullptr;
    TargetUse targetUse = TargetUse::Ignore;
    std::function<void(double)> onProgress; // Gets the fraction done.
    std::stop_token stop;                   // Ends the reading with an InputError.
    std::vector<std::string> carried = {};  // With a model: the columns, by name or number, that get Column::asTyped.
};

/// Reads any of the formats in docs/tables.md; the path "-" is standard input. Throws InputError.
[[nodiscard]] Reading readTable(const std::filesystem::path& path, const ReadingOptions& options = {},
                                const ReadingContext& context = {});

/// The same for a file's contents, or pasted text. `name` is the table's, and stands in messages.
[[nodiscard]] Reading readTableBytes(std::string bytes, std::string name, const ReadingOptions& options = {},
                                     const ReadingContext& context = {});

/// Adds the tables that the options name in `appended` and `beside`, and brings the table's link up to date. Throws
/// InputError.
void stackTables(Table& table, const ReadingOptions& options, const ReadingContext& context = {});

/// Of the file, and of those that are stacked with it. Empty if one is missing.
[[nodiscard]] std::string fingerprintOfLink(const TableLink& link);

} // namespace lehr
