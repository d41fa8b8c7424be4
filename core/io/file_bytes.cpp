#include "core/io/file_bytes.h"

#include "core/io/large_buffer.h"

#include <QFile>
#include <QFileInfo>

#include <fmt/format.h>
#include <zlib.h>

#include <memory>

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

std::string readFileBytes(const std::filesystem::path& path, const ReadingProgress& progress)
{
    const std::string name = pathText(path);
    QFile file(path);
    const auto failure = [&] {
        const std::string cause = QFileInfo(path).isDir() ? "it is a folder" : file.errorString().toStdString();
        return InputError(fmt::format("Cannot read {}: {}.", name, cause));
    };
    if (!(path == "-" ? file.open(stdin, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly)))
        throw failure();
    const std::size_t expected = file.isSequential() ? 0 : file.size();
    checkFileSize(expected, name, "holds");

    std::string bytes;
    reserveLarge(bytes, expected);
    std::string piece(bytesAtOnce, '\0');
    while (const qint64 count = file.read(piece.data(), bytesAtOnce)) {
        if (count < 0)
            throw failure();
        checkFileSize(bytes.size() + count, name, "holds");
        bytes.append(piece, 0, count);
        progress.report(bytes.size(), expected);
    }
    return bytes;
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
        if (status == Z_STREAM_END && !isGzip(bytes.substr(used)))
            return unpacked;
        if (status == Z_STREAM_END) // Loggers append one gzip stream to another.
            inflateReset(&stream);
    }
}

} // namespace lehr
