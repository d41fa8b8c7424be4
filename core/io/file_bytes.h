#pragma once

#include "core/io/reading_progress.h"

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace lehr {

/// Of any file that is read, and of what it unpacks to.
constexpr std::uint64_t maximumFileBytes = std::uint64_t{2} << 30;

/// In UTF-8.
[[nodiscard]] std::string pathText(const std::filesystem::path& path);

/// The whole of a file, or of standard input for "-". Throws InputError.
[[nodiscard]] std::string readFileBytes(const std::filesystem::path& path, const ReadingProgress& progress = {});

[[nodiscard]] inline bool isGzip(std::string_view bytes)
{
    return bytes.starts_with("\x1F\x8B");
}

/// Throws InputError, which calls the file `name`.
[[nodiscard]] std::string gunzip(std::string_view bytes, const std::string& name, const ReadingProgress& progress = {});

} // namespace lehr
