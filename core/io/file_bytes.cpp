#include "core/io/file_bytes.h"

#include "core/data/text.h"
#include "core/io/large_buffer.h"

#include <fmt/format.h>
#include <zlib.h>

#include <cerrno>
#include <cstring>

#include <sys/stat.h>

namespace lehr {
namespace {

constexpr std::size_t bytesAtOnce = 1 << 20;

void checkFileSize(std::uint64_t size, const std::string& name, std::string_view verb)
{
    if (size > maximumFileBytes)
        throw InputError(fmt::format("{} {} more than {} GB, which is the limit.", name, verb, maximumFileBytes >> 30));
}

} // namespace

std::string pathText(const std::filesystem::path& path)
{
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

OpenFile openFile(const std::filesystem::path& path, const std::string& mode)
{
#ifdef _WIN32
    return {_wfopen(path.c_str(), std::wstring(mode.begin(), mode.end()).c_str()), std::fclose};
#else
    return {std::fopen(path.c_str(), mode.c_str()), std::fclose};
#endif
}

std::string readFileBytes(const std::filesystem::path& path, const ReadingProgress& progress)
{
    const std::string name = pathText(path);
    const auto failure = [&] {
        return InputError(
            fmt::format("Cannot read {}: {}.", name, errno == EISDIR ? "it is a folder" : std::strerror(errno)));
    };
    const OpenFile file = path == "-" ? OpenFile(stdin, std::ferror) : openFile(path, "rb");
    if (!file)
        throw failure();
    std::error_code unknown;
    const std::size_t size = std::filesystem::file_size(path, unknown);
    const std::size_t expected = unknown ? 0 : size;
    checkFileSize(expected, name, "holds");

    std::string bytes;
    reserveLarge(bytes, expected);
    std::string piece(bytesAtOnce, '\0');
    while (const std::size_t count = std::fread(piece.data(), 1, bytesAtOnce, file.get())) {
        checkFileSize(bytes.size() + count, name, "holds");
        bytes.append(piece, 0, count);
        progress.report(bytes.size(), expected);
    }
    if (std::ferror(file.get()) != 0)
        throw failure();
    return bytes;
}

std::string fingerprintOfFile(const std::filesystem::path& path, const std::stop_token& stop)
{
    std::error_code notOrdinary;
    const std::uintmax_t size = std::filesystem::file_size(path, notOrdinary);
    const OpenFile file =
        notOrdinary || size > maximumFileBytes ? OpenFile(nullptr, std::fclose) : openFile(path, "rb");
    if (!file)
        return {};
    std::vector<Bytef> piece(1 << 16);
    uLong checksum = 0;
    for (std::uintmax_t done = 0; done < size; done += piece.size()) {
        if (stop.stop_requested())
            return {};
        checksum = crc32_z(checksum, piece.data(), std::fread(piece.data(), 1, piece.size(), file.get()));
    }
    return fmt::format("{}-{:08x}", size, checksum);
}

FileAccess accessOfFile(const std::filesystem::path& path)
{
    struct stat status{};
    if (path == "-" || stat(path.string().c_str(), &status) != 0)
        return privateAccess;
    return {static_cast<std::filesystem::perms>(status.st_mode) & std::filesystem::perms::all, status.st_gid};
}

std::string gunzip(std::string_view bytes, const std::string& name, const ReadingProgress& progress)
{
    z_stream stream{};
    constexpr int expectGzipHeader = 16;
    if (inflateInit2(&stream, MAX_WBITS + expectGzipHeader) != Z_OK)
        throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());

    std::string unpacked;
    std::string piece(bytesAtOnce, '\0');
    for (;;) {
        stream.next_out = reinterpret_cast<Bytef*>(piece.data());
        stream.avail_out = bytesAtOnce;
        const int status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END)
            throw InputError(fmt::format("{} is a gzip file that is damaged or cut short.", name));
        checkFileSize(unpacked.size() + bytesAtOnce - stream.avail_out, name, "unpacks to");
        unpacked.append(piece, 0, bytesAtOnce - stream.avail_out);
        const std::size_t used = bytes.size() - stream.avail_in;
        progress.report(used, bytes.size());
        if (status != Z_STREAM_END)
            continue;

        // Loggers append one gzip stream to another, and tapes and cards pad them with zeros.
        const std::string_view rest = bytes.substr(std::min(bytes.find_first_not_of('\0', used), bytes.size()));
        if (trimmed(rest).empty())
            return unpacked;
        if (!isGzip(rest)) {
            throw InputError(fmt::format("{} goes on for {} after the end of its gzip data. Unpack it, and add that "
                                         "part to the table or remove it.",
                                         name, counted(rest.size(), "byte")));
        }
        inflateReset(&stream);
        stream.next_in = reinterpret_cast<const Bytef*>(rest.data());
        stream.avail_in = static_cast<uInt>(rest.size());
    }
}

} // namespace lehr
