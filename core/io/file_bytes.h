#pragma once

#include "core/data/table_file.h"
#include "core/io/reading_progress.h"

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

// Files are opened with the C library, since Qt passes a path through Unicode, and not every path is Unicode.
namespace lehr {

/// Of any file that is read, and of what it unpacks to.
constexpr std::uint64_t maximumFileBytes = std::uint64_t{2} << 30;

/// In UTF-8, unless the path itself is not.
[[nodiscard]] std::string pathText(const std::filesystem::path& path);

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// As fopen().
[[nodiscard]] OpenFile openFile(const std::filesystem::path& path, const std::string& mode);

/// The whole of a file, or of standard input for "-". Throws InputError.
[[nodiscard]] std::string readFileBytes(const std::filesystem::path& path, const ReadingProgress& progress = {});

/// The size and CRC-32 of an ordinary file; empty for anything else, or after a stop request.
[[nodiscard]] std::string fingerprintOfFile(const std::filesystem::path& path, const std::stop_token& stop = {});

/// Private if it cannot be told.
[[nodiscard]] FileAccess accessOfFile(const std::filesystem::path& path);

[[nodiscard]] inline bool isGzip(std::string_view bytes)
{
    return bytes.starts_with("\x1F\x8B");
}

/// Throws InputError, which calls the file `name`.
[[nodiscard]] std::string gunzip(std::string_view bytes, const std::string& name, const ReadingProgress& progress = {});

} // namespace lehr
