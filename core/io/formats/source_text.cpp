#include "core/io/formats/source_text.h"

#include "core/data/text.h"

#include <QStringDecoder>
#include <QStringEncoder>

#include <fmt/format.h>

#include <algorithm>

namespace lehr {
namespace {

void refuseBinary(std::string_view text, const std::string& name)
{
    const std::string_view start = text.substr(0, std::min<std::size_t>(text.find_last_not_of('\0') + 1, 8192));
    const auto isControl = [](unsigned char c) { return c < '\t' || (c > '\r' && c < '\x1A'); };
    if (static_cast<std::size_t>(std::ranges::count_if(start, isControl)) * 50 > start.size()) {
        throw InputError(fmt::format("{} is a binary file, not a table. Save it as CSV or .xlsx. If it is text, name "
                                     "its encoding, as in --encoding UTF-16LE.",
                                     name));
    }
}

void tidyLineEnds(std::string& text)
{
    // Loggers pad files with NUL, and DOS ended them with Ctrl-Z.
    text.erase(text.find_last_not_of(std::string_view("\0\x1A", 2)) + 1);
    for (std::size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
        if (text.compare(at + 1, 2, "\r\n") == 0) // CR LF that was converted twice.
            text[at] = ' ';
        else if (text[at + 1] != '\n')
            text[at] = '\n';
    }
}

/// Files that were joined keep the byte order mark of each.
void dropInnerMarks(std::string& text)
{
    constexpr std::string_view mark = "\uFEFF";
    std::size_t kept = text.find(mark);
    for (std::size_t at = kept; at != std::string::npos;) {
        const std::size_t start = at + mark.size();
        at = text.find(mark, start);
        const std::size_t length = std::min(at, text.size()) - start;
        std::string::traits_type::move(&text[kept], &text[start], length);
        kept += length;
    }
    text.resize(std::min(kept, text.size()));
}

} // namespace

SourceText decodeText(std::string bytes, const std::string& name, const std::string& encoding,
                      const ReadingProgress& progress)
{
    const auto marked = QStringConverter::encodingForData(bytes);
    QStringDecoder decoder = marked ? QStringDecoder(*marked) : QStringDecoder(encoding.c_str());
    if (!decoder.isValid()) {
        throw InputError(fmt::format("The encoding {} is unknown. Common ones are UTF-8, UTF-16LE, ISO-8859-1 and "
                                     "windows-1252.",
                                     inQuotes(encoding)));
    }

    SourceText source{.encoding = decoder.name()};
    QStringEncoder toUtf8(QStringEncoder::Utf8);
    constexpr std::size_t pieceSize = 1 << 15;
    std::size_t unchanged = 0; // Most files come out as they went in, and are not copied.
    for (std::size_t at = 0; at < bytes.size(); at += pieceSize) {
        const QString decoded = decoder.decode(QByteArrayView(std::string_view(bytes).substr(at, pieceSize)));
        const QByteArray encoded = toUtf8.encode(decoded);
        const std::string_view piece(encoded.constData(), encoded.size());
        if (at == 0)
            refuseBinary(piece, name);
        if (source.text.empty() && bytes.compare(unchanged, piece.size(), piece) == 0)
            unchanged += piece.size();
        else
            source.text.append(piece);
        if (at % (32 * pieceSize) == 0)
            progress.report(at, bytes.size());
    }
    bytes.resize(unchanged);
    if (unchanged > 0)
        source.text = std::move(bytes.append(source.text));
    tidyLineEnds(source.text);
    dropInnerMarks(source.text);

    if (decoder.hasError()) {
        const std::string_view before = std::string_view(source.text).substr(0, source.text.find("\uFFFD"));
        source.warnings.push_back(fmt::format("Some bytes are not {} (first on line {}), so names or labels may look "
                                              "wrong. Name the file's encoding, as in --encoding windows-1252.",
                                              source.encoding, std::ranges::count(before, '\n') + 1));
    }
    return source;
}

} // namespace lehr
