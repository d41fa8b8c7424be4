#pragma once

#include <filesystem>
#include <string_view>

namespace lehr {

/// Replaces the file in one step, or throws InputError and leaves it as it was.
void saveFile(const std::filesystem::path& path, std::string_view bytes);

/// Throws the InputError that saving there would, so that a long run can fail before it starts.
void checkWritable(const std::filesystem::path& path);

} // namespace lehr
