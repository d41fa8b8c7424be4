#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace lehr {

/// Bytes kept on disk under a text key. An entry starts with its key, so a kernel's source can be read there.
/// Several programs may share the folder. Nothing here fails: an entry that is damaged or cannot be written is absent.
class FileCache {
public:
    FileCache(std::filesystem::path folder, std::uintmax_t limitBytes);

    /// In the user's cache folder.
    [[nodiscard]] static FileCache forKernels();
    [[nodiscard]] const std::filesystem::path& folder() const { return m_folder; }

    [[nodiscard]] bool contains(const std::string& key) const;
    [[nodiscard]] std::optional<std::vector<unsigned char>> read(const std::string& key) const;
    /// Then drops the entries that were used longest ago, down to the limit.
    void write(const std::string& key, std::span<const unsigned char> bytes) const;

private:
    [[nodiscard]] std::filesystem::path pathOf(const std::string& key) const;
    void trim() const;

    std::filesystem::path m_folder;
    std::uintmax_t m_limitBytes;
};

} // namespace lehr
