#include "core/compute/file_cache.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <random>

namespace lehr {
namespace {

namespace fs = std::filesystem;

std::string digest(std::string_view bytes)
{
    return fmt::format("{:016x}", std::hash<std::string_view>{}(bytes));
}

/// Empty if the environment names none.
fs::path userCacheFolder()
{
    for (const char* name : {"XDG_CACHE_HOME", "LOCALAPPDATA"}) {
        if (const char* folder = std::getenv(name); folder != nullptr && *folder != 0)
            return folder;
    }
    const char* home = std::getenv("HOME");
    return home != nullptr ? fs::path(home) / ".cache" : fs::path();
}

} // namespace

FileCache::FileCache(fs::path folder, std::uintmax_t limitBytes)
    : m_folder(std::move(folder))
    , m_limitBytes(limitBytes)
{
}

FileCache FileCache::forKernels()
{
    const fs::path folder = userCacheFolder();
    return {folder.empty() ? folder : folder / "lehr" / "kernels", 256U << 20};
}

fs::path FileCache::pathOf(const std::string& key) const
{
    return m_folder.empty() ? m_folder : m_folder / (digest(key) + ".cache");
}

bool FileCache::contains(const std::string& key) const
{
    std::error_code error;
    return fs::exists(pathOf(key), error);
}

// An entry is its key, the digest of its bytes, and the bytes.
std::optional<std::vector<unsigned char>> FileCache::read(const std::string& key) const
{
    std::error_code error;
    const std::uintmax_t size = fs::file_size(pathOf(key), error);
    const std::size_t headerSize = key.size() + digest({}).size();
    if (error || size < headerSize || size > m_limitBytes)
        return std::nullopt;
    std::string entry(size, 0);
    std::ifstream(pathOf(key), std::ios::binary).read(entry.data(), static_cast<std::streamsize>(size));
    const std::string_view bytes = std::string_view(entry).substr(headerSize);
    if (!entry.starts_with(key + digest(bytes)))
        return std::nullopt;
    fs::last_write_time(pathOf(key), fs::file_time_type::clock::now(), error);
    return std::vector<unsigned char>(bytes.begin(), bytes.end());
}

void FileCache::write(const std::string& key, std::span<const unsigned char> bytes) const
{
    std::error_code error;
    fs::create_directories(m_folder, error);
    if (error)
        return;
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    const fs::path draft = m_folder / fmt::format("{:08x}.draft", std::random_device{}());
    std::ofstream(draft, std::ios::binary) << key << digest(text) << text;
    fs::rename(draft, pathOf(key), error);
    trim();
}

void FileCache::trim() const
{
    std::error_code error;
    std::vector<std::pair<fs::file_time_type, fs::path>> entries;
    for (fs::directory_iterator entry(m_folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error))
        entries.emplace_back(entry->last_write_time(error), entry->path());
    std::ranges::sort(entries, std::greater{});

    std::uintmax_t total = 0;
    for (const auto& [time, path] : entries) {
        const std::uintmax_t size = fs::file_size(path, error);
        total += error ? 0 : size;
        if (total > m_limitBytes)
            fs::remove(path, error);
    }
}

} // namespace lehr
