#include "core/io/formats/idx.h"

#include "core/data/text.h"
#include "core/io/table/records.h"

#include <lehr/error.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace lehr {
namespace {

enum class IdxType { Byte = 0x08, SignedByte = 0x09, Short = 0x0B, Int = 0x0C, Float = 0x0D, Double = 0x0E };

/// 0 for a code that is no type.
std::size_t idxValueBytes(IdxType type)
{
    switch (type) {
    case IdxType::Byte:
    case IdxType::SignedByte:
        return 1;
    case IdxType::Short:
        return 2;
    case IdxType::Int:
    case IdxType::Float:
        return 4;
    case IdxType::Double:
        return 8;
    }
    return 0;
}

std::uint64_t bigEndianBits(std::string_view bytes)
{
    std::uint64_t bits = 0;
    for (const char byte : bytes)
        bits = bits << 8 | static_cast<unsigned char>(byte);
    return bits;
}

class IdxArray {
public:
    IdxArray(std::string_view bytes, const std::string& name)
    {
        if (!isIdx(bytes))
            throw InputError(fmt::format("{} is not an IDX file.", name));
        m_type = static_cast<IdxType>(bytes[2]);
        m_valueBytes = idxValueBytes(m_type);
        const std::size_t headerBytes = 4 + 4 * bigEndianBits(bytes.substr(3, 1));
        if (bytes.size() < headerBytes)
            throw InputError(fmt::format("{} is an IDX file that is cut short in its header.", name));
        m_values = bytes.substr(headerBytes);

        auto promised = static_cast<double>(m_valueBytes); // A product of 32-bit sizes can overflow any integer.
        for (std::size_t at = 4; at < headerBytes; at += 4) {
            sizes.push_back(bigEndianBits(bytes.substr(at, 4)));
            promised *= static_cast<double>(sizes.back());
        }
        if (promised != static_cast<double>(m_values.size())) {
            throw InputError(fmt::format("The header of {} promises {} values, which take {:.0f} bytes, but {} follow.",
                                         name, fmt::join(sizes, " × "), promised, m_values.size()));
        }
        if (m_values.empty())
            throw InputError(fmt::format("{} is an IDX file that holds no values.", name));
    }

    [[nodiscard]] std::size_t rowWidth() const { return m_values.size() / m_valueBytes / sizes[0]; }

    /// A number that is not finite is missing.
    [[nodiscard]] double operator[](std::size_t index) const
    {
        const std::uint64_t bits = bigEndianBits({m_values.data() + index * m_valueBytes, m_valueBytes});
        const auto finite = [](double value) { return std::isfinite(value) ? value : std::nan(""); };
        switch (m_type) {
        case IdxType::Byte:
            return static_cast<std::uint8_t>(bits);
        case IdxType::SignedByte:
            return static_cast<std::int8_t>(bits);
        case IdxType::Short:
            return static_cast<std::int16_t>(bits);
        case IdxType::Int:
            return static_cast<std::int32_t>(bits);
        case IdxType::Float:
            return finite(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
        case IdxType::Double:
            break;
        }
        return finite(std::bit_cast<double>(bits));
    }

    std::vector<std::size_t> sizes;

private:
    IdxType m_type;
    std::size_t m_valueBytes;
    std::string_view m_values;
};

} // namespace

bool isIdx(std::string_view bytes)
{
    return bytes.size() >= 4 && bytes[0] == 0 && bytes[1] == 0 && idxValueBytes(static_cast<IdxType>(bytes[2])) > 0
           && bytes[3] != 0;
}

Table readIdx(std::string_view bytes, std::string name)
{
    constexpr std::size_t widest = maximumColumns - 1;
    constexpr std::size_t mostValues = 500'000'000;
    const IdxArray array(bytes, name);
    const std::size_t rows = array.sizes[0];
    const std::size_t width = array.rowWidth();
    if (array.sizes.size() == 1)
        throw InputError(fmt::format("{} holds labels alone. Open the image file, and give this as its labels.", name));
    if (width > widest || rows * width > mostValues) {
        throw InputError(fmt::format("{} has {} of {}. The limits are {} a row and {} in all.", name,
                                     counted(rows, "row"), counted(width, "value"), widest, mostValues));
    }

    Table table{.name = std::move(name)};
    if (array.sizes.size() > 2)
        table.image = {static_cast<int>(width / array.sizes[1]), static_cast<int>(array.sizes[1])};
    for (std::size_t column = 0; column < width; ++column) {
        table.columns.push_back({.name = fmt::format("{}{}", table.image.pixels() > 0 ? "pixel" : "value", column + 1),
                                 .values = std::vector<double>(rows)});
    }
    constexpr std::size_t rowsInCache = 64;
    for (std::size_t first = 0; first < rows; first += rowsInCache) {
        for (std::size_t column = 0; column < width; ++column) {
            for (std::size_t row = first; row < std::min(rows, first + rowsInCache); ++row)
                table.columns[column].values[row] = array[row * width + column];
        }
    }
    return table;
}

void addIdxLabels(Table& table, std::string_view bytes, const std::string& name)
{
    const IdxArray array(bytes, name);
    if (array.rowWidth() != 1) {
        throw InputError(
            fmt::format("{} has {} a row, where a label file has one.", name, counted(array.rowWidth(), "value")));
    }
    if (array.sizes[0] != table.rowCount()) {
        throw InputError(fmt::format("{} has {}, but {} has {}.", name, counted(array.sizes[0], "label"), table.name,
                                     counted(table.rowCount(), "row")));
    }
    Column& labels = table.columns.emplace_back(Column{.name = "label"});
    for (std::size_t row = 0; row < array.sizes[0]; ++row)
        labels.values.push_back(array[row]);
    table.declaredTargets = 1;
    table.hasLabelFile = true;
}

} // namespace lehr
