#pragma once

#include <lehr/lehr.h>

#include <filesystem>

// These are in lehr::io, which needs Qt Core.
namespace lehr {

/// The model of a .lehr file, whichever program saved it. Throws InputError.
[[nodiscard]] Network load(const std::filesystem::path& path);

/// Saves the network without its data. Replaces the file in one step, or throws InputError and leaves it as it was.
void save(const Network& network, const std::filesystem::path& path);

} // namespace lehr
