#pragma once

#include "core/data/reading_options.h"

#include <filesystem>
#include <optional>
#include <string>

namespace lehr {

/// All that it takes to read a table again, and to know that it is the same.
struct TableLink {
    std::filesystem::path path; // Absolute, except inside a project file.
    ReadingOptions reading;
    std::string fingerprint; // Of the file's bytes.

    bool operator==(const TableLink&) const = default;
};

/// Who may read a file. A file that holds a copy of its rows gives no one more.
struct FileAccess {
    std::filesystem::perms permissions = std::filesystem::perms::all;
    std::optional<unsigned> group; // To whom the group's permissions apply.
};

constexpr FileAccess privateAccess{std::filesystem::perms::owner_all};

} // namespace lehr
