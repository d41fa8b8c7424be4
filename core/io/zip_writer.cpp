#include "core/io/zip_writer.h"

#include <zip.h>

#include <stdexcept>
#include <tuple>

namespace lehr {

ZipWriter::ZipWriter()
    : m_source(zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free)
    , m_zip(zip_open_from_source(m_source.get(), ZIP_TRUNCATE, nullptr), zip_discard)
{
    if (!m_zip)
        throw std::runtime_error("Cannot start a zip archive.");
    zip_source_keep(m_source.get()); // The archive holds it too.
}

void ZipWriter::add(const std::string& name, std::string_view contents)
{
    constexpr std::size_t worthPacking = 16 << 20; // Packing more would make every save take seconds.
    constexpr zip_uint32_t ordinaryFile = 0100644U << 16U;
    const std::string& part = m_parts.emplace_back(contents);
    zip_source_t* source = zip_source_buffer(m_zip.get(), part.data(), part.size(), 0);
    const zip_int64_t index = zip_file_add(m_zip.get(), name.c_str(), source, ZIP_FL_OVERWRITE);
    if (index < 0) {
        zip_source_free(source);
        throw std::runtime_error("Cannot add " + name + " to a zip archive.");
    }
    zip_set_file_compression(m_zip.get(), index, part.size() < worthPacking ? ZIP_CM_DEFLATE : ZIP_CM_STORE, 1);
    zip_file_set_external_attributes(m_zip.get(), index, 0, ZIP_OPSYS_UNIX, ordinaryFile);
}

std::string_view ZipWriter::finish()
{
    zip_stat_t info;
    if (zip_close(m_zip.get()) != 0)
        throw std::runtime_error("Cannot finish a zip archive.");
    std::ignore = m_zip.release();
    m_parts.clear();
    if (zip_source_stat(m_source.get(), &info) != 0 || zip_source_open(m_source.get()) != 0)
        return {}; // An archive without parts is no file at all.
    m_bytes.resize(info.size);
    zip_source_read(m_source.get(), m_bytes.data(), m_bytes.size());
    zip_source_close(m_source.get());
    return m_bytes;
}

} // namespace lehr
