#include "core/io/zip_writer.h"

#include <quazip.h>
#include <quazipfile.h>

#include <stdexcept>

namespace lehr {

ZipWriter::ZipWriter()
    : m_zip(std::make_unique<QuaZip>(&m_buffer))
{
    if (!m_zip->open(QuaZip::mdCreate))
        throw std::runtime_error("Cannot start a zip archive.");
}

ZipWriter::~ZipWriter() = default;

void ZipWriter::add(const std::string& name, std::string_view contents)
{
    QuaZipNewInfo info(QString::fromStdString(name));
    info.setPermissions(QFile::ReadOwner | QFile::WriteOwner | QFile::ReadGroup | QFile::ReadOther);
    constexpr std::size_t worthPacking = 16 << 20; // Packing more would make every save take seconds.
    const int method = contents.size() < worthPacking ? Z_DEFLATED : 0;

    QuaZipFile file(m_zip.get());
    const bool isWritten = file.open(QIODevice::WriteOnly, info, nullptr, 0, method, Z_BEST_SPEED)
                           && file.write(contents.data(), static_cast<qint64>(contents.size())) == std::ssize(contents);
    if (isWritten)
        file.close();
    if (!isWritten || file.getZipError() != ZIP_OK)
        throw std::runtime_error("Cannot add " + name + " to a zip archive.");
}

std::string_view ZipWriter::finish()
{
    m_zip->close();
    if (m_zip->getZipError() != ZIP_OK)
        throw std::runtime_error("Cannot finish a zip archive.");
    return {m_buffer.data().constData(), static_cast<std::size_t>(m_buffer.data().size())};
}

} // namespace lehr
