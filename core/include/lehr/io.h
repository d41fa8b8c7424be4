#pragma once

#include <lehr/lehr.h>

#include <filesystem>

// These are in lehr::io, which needs Qt Core.
namespace lehr {

/// Reads a table as the window does. `reading` takes the settings for that, such as {"decimal", ","}. Throws
/// InputError.
[[nodiscard]] Data loadData(const std::filesystem::path& path, const NamedSettings& reading = {});

/// The same for a table that a network is to predict, with what the network knows of its columns.
[[nodiscard]] Data loadData(const std::filesystem::path& path, const Network& network,
                            const NamedSettings& reading = {});

/// The model of a .lehr file, whichever program saved it. Throws InputError.
[[nodiscard]] Network load(const std::filesystem::path& path);

/// Saves the network without its data. Replaces the file in one step, or throws InputError and leaves it as it was.
void save(const Network& network, const std::filesystem::path& path);

} // namespace lehr
