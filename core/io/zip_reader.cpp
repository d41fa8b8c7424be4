#include "core/io/zip_reader.h"

#include "core/data/text.h"

#include <lehr/error.h>

#include <fmt/format.h>
#include <zip.h>

#include <algorithm>

namespace lehr {

ZipReader::ZipReader(std::string_view bytes, std::uint64_t budget)
    : m_zip(nullptr, zip_discard)
    , m_budget(budget)
{
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    m_zip.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (!m_zip) {
        zip_source_free(source);
        throw InputError("it is damaged or cut short");
    }
}

std::vector<std::string> ZipReader::names() const
{
    std::vector<std::string> all;
    for (zip_int64_t index = 0; index < zip_get_num_entries(m_zip.get(), 0); ++index) {
        if (const char* name = zip_get_name(m_zip.get(), index, 0))
            all.emplace_back(name);
    }
    return all;
}

bool ZipReader::contains(const std::string& name)
{
    return zip_name_locate(m_zip.get(), name.c_str(), ZIP_FL_NOCASE) >= 0;
}

std::string ZipReader::read(const std::string& name, std::uint64_t maximumSize)
{
    zip_stat_t info;
    if (zip_stat(m_zip.get(), name.c_str(), ZIP_FL_NOCASE, &info) != 0)
        throw InputError(fmt::format("its part {} is missing", inQuotes(name)));
    if (const std::uint64_t limit = std::min(m_budget, maximumSize); info.size > limit)
        throw InputError(fmt::format("its part {} unpacks to more than {} MB", inQuotes(name), limit >> 20));
    m_budget -= info.size;

    // Memory follows what really comes out, since the stated size may be false. The CRC is checked at the end.
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(m_zip.get(), info.index, 0),
                                                                 zip_fclose);
    std::string contents;
    std::string piece(std::min<std::uint64_t>(info.size + 1, 1 << 20), '\0');
    zip_int64_t count = -1;
    while (file && contents.size() <= info.size && (count = zip_fread(file.get(), piece.data(), piece.size())) > 0)
        contents.append(piece, 0, count);
    if (count != 0 || contents.size() != info.size)
        throw InputError(fmt::format("its part {} is damaged", inQuotes(name)));
    return contents;
}

} // namespace lehr
