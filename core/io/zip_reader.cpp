#include "core/io/zip_reader.h"

#include "core/data/text.h"

#include <lehr/error.h>

#include <fmt/format.h>
#include <quazip.h>
#include <quazipfile.h>

#include <algorithm>

namespace lehr {

ZipReader::ZipReader(std::string_view bytes, std::uint64_t budget)
    : m_bytes(QByteArray::fromRawData(bytes.data(), static_cast<qsizetype>(bytes.size())))
    , m_buffer(&m_bytes)
    , m_zip(std::make_unique<QuaZip>(&m_buffer))
    , m_budget(budget)
{
    if (!m_zip->open(QuaZip::mdUnzip))
        throw InputError("it is damaged or cut short");
}

ZipReader::~ZipReader() = default;

bool ZipReader::contains(const std::string& name)
{
    return m_zip->setCurrentFile(QString::fromStdString(name), QuaZip::csInsensitive);
}

std::string ZipReader::read(const std::string& name, std::uint64_t maximumSize)
{
    QuaZipFileInfo64 info;
    if (!contains(name) || !m_zip->getCurrentFileInfo(&info))
        throw InputError(fmt::format("its part {} is missing", inQuotes(name)));
    if (const std::uint64_t limit = std::min(m_budget, maximumSize); info.uncompressedSize > limit)
        throw InputError(fmt::format("its part {} unpacks to more than {} MB", inQuotes(name), limit >> 20));
    m_budget -= info.uncompressedSize;

    // Memory follows what really comes out, since the stated size may be false.
    std::string contents;
    QuaZipFile file(m_zip.get());
    if (file.open(QIODevice::ReadOnly)) {
        constexpr qint64 pieceSize = 1 << 20;
        while (contents.size() < info.uncompressedSize) {
            const QByteArray piece = file.read(std::min<qint64>(pieceSize, info.uncompressedSize - contents.size()));
            if (piece.isEmpty())
                break;
            contents.append(piece.constData(), piece.size());
        }
        file.close(); // Checks the CRC.
    }
    if (file.getZipError() != UNZ_OK || contents.size() != info.uncompressedSize)
        throw InputError(fmt::format("its part {} is damaged", inQuotes(name)));
    return contents;
}

} // namespace lehr
