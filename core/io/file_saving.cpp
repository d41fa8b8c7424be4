#include "core/io/file_saving.h"

#include "core/io/file_bytes.h"
#include "core/io/zip_reader.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <random>

#ifndef _WIN32
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#endif

namespace lehr {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void failToWrite(const fs::path& path, const std::string& cause)
{
    throw InputError(fmt::format("Cannot write {}: {}.", pathText(path), cause));
}

/// With links followed, so that saving through one does not replace it.
fs::path realPath(const fs::path& path)
{
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
    return error ? path : real;
}

/// A file beside its destination, which takes that one's place or is removed. QSaveFile does the same, but cannot
/// name every path, set permissions before the first byte, or say that the disk is full.
class PendingFile {
public:
    PendingFile(const fs::path& path, FileKind kind)
        : m_name(path)
        , m_destination(realPath(path))
        , m_temporary(m_destination.parent_path() / fmt::format(".lehr-{:08x}.tmp", std::random_device()()))
    {
        std::error_code absent;
        const fs::file_status status = fs::status(m_destination, absent);
        if (path == "-")
            failToWrite(path, "that stands for standard output, where this cannot go. Name a file");
        if (fs::exists(status) && !fs::is_regular_file(status))
            failToWrite(path, fs::is_directory(status) ? "it is a folder" : "it is not an ordinary file");
        if (!fs::is_directory(m_destination.parent_path(), absent))
            failToWrite(path, "its folder does not exist");
        if (kind != FileKind::Project && isProjectFile(m_destination))
            failToWrite(path, "it is a Lehr project, which another kind of file never replaces. Name another file");
        if (kind == FileKind::Project && path.extension() != ".lehr" && fs::exists(status)
            && !fs::is_empty(m_destination, absent) && !isProjectFile(m_destination))
            failToWrite(path, "it is another kind of file, which a project never replaces. Name a .lehr file");
        require(fs::exists(status) ? openFile(m_destination, "r+b") != nullptr
                                   : absent != std::errc::filename_too_long);
        m_file = openFile(m_temporary, "wbx");
        require(m_file != nullptr);
        m_permissions = (fs::exists(status) ? status : fs::status(m_temporary, absent)).permissions();
    }

    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;

    ~PendingFile()
    {
        m_file.reset();
        std::error_code renamed;
        fs::remove(m_temporary, renamed);
    }

    void commit(std::string_view bytes, const FileAccess& access)
    {
        restrictTo(access);
        require(std::fwrite(bytes.data(), 1, bytes.size(), m_file.get()) == bytes.size()
                && std::fflush(m_file.get()) == 0);
#ifndef _WIN32
        require(fsync(fileno(m_file.get())) == 0 || errno == EINVAL);
#endif
        require(std::fclose(m_file.release()) == 0);
        std::error_code error;
        fs::rename(m_temporary, m_destination, error);
        if (error)
            failToWrite(m_name, error.message());
    }

private:
    void require(bool hasWorked) const
    {
        if (!hasWorked)
            failToWrite(m_name, errno == ENOSPC ? "the disk is full (no space left on device)" : std::strerror(errno));
    }

    void restrictTo(const FileAccess& access) const
    {
        fs::perms allowed = access.permissions | fs::perms::owner_all;
#ifndef _WIN32
        const bool othersMayRead = (allowed & fs::perms::others_read) != fs::perms::none;
        if (access.group && !othersMayRead && fchown(fileno(m_file.get()), static_cast<uid_t>(-1), *access.group) != 0)
            allowed &= ~fs::perms::group_all;
#endif
        std::error_code unsupported; // As on a memory card.
        fs::permissions(m_temporary, m_permissions & allowed, unsupported);
    }

    fs::path m_name;
    fs::path m_destination;
    fs::path m_temporary;
    OpenFile m_file{nullptr, std::fclose};
    fs::perms m_permissions = fs::perms::none;
};

} // namespace

bool isProjectFile(const fs::path& path)
{
    constexpr std::size_t firstNameAt = 30; // In a zip archive.
    std::error_code absent;
    const OpenFile file = fs::is_regular_file(path, absent) ? openFile(path, "rb") : OpenFile(nullptr, std::fclose);
    std::array<char, 64> start{};
    const std::string_view bytes(start.data(), file ? std::fread(start.data(), 1, start.size(), file.get()) : 0);
    return isZip(bytes) && (path.extension() == ".lehr" || bytes.find("manifest.json") == firstNameAt);
}

void saveFile(const fs::path& path, std::string_view bytes, const FileAccess& access, FileKind kind)
{
    PendingFile(path, kind).commit(bytes, access);
}

void checkWritable(const fs::path& path, FileKind kind)
{
    const PendingFile trial(path, kind);
}

fs::path freePathBeside(const fs::path& path, std::string_view word)
{
    for (int number = 1;; ++number) {
        fs::path free = path;
        free.replace_extension(number == 1 ? fmt::format("{}.lehr", word) : fmt::format("{}-{}.lehr", word, number));
        if (std::error_code absent; !fs::exists(fs::symlink_status(free, absent)))
            return free;
    }
}

FileAccess narrowerAccess(const FileAccess& first, const FileAccess& second)
{
    FileAccess both{first.permissions & second.permissions, first.group ? first.group : second.group};
    if (first.group && second.group && first.group != second.group
        && (both.permissions & fs::perms::others_read) == fs::perms::none)
        both.permissions &= ~fs::perms::group_all;
    return both;
}

FolderLock::FolderLock([[maybe_unused]] const fs::path& file)
{
#ifndef _WIN32
    m_descriptor = open(realPath(file).parent_path().c_str(), O_RDONLY | O_CLOEXEC);
    while (m_descriptor >= 0 && flock(m_descriptor, LOCK_EX) != 0 && errno == EINTR) {}
#endif
}

FolderLock::~FolderLock()
{
#ifndef _WIN32
    if (m_descriptor >= 0)
        close(m_descriptor);
#endif
}

} // namespace lehr
