#include "core/project/npy.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>

namespace lehr {
namespace {

static_assert(std::endian::native == std::endian::little);

template <typename T>
std::string npyHeader(std::size_t rows, std::size_t columns)
{
    constexpr std::size_t headerSize = 128;
    constexpr std::string_view magic("\x93NUMPY\x01\x00", 8);
    const std::string type = sizeof(T) == 1 ? "|i1" : fmt::format("<f{}", sizeof(T));
    std::string header(magic);
    header += {static_cast<char>(headerSize - magic.size() - 2), '\0'};
    header += fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}, {}), }}", type, rows, columns);
    header.resize(headerSize - 1, ' ');
    return header + '\n';
}

} // namespace

template <typename T>
std::string toNpy(const StoredMatrix<T>& matrix)
{
    return npyHeader<T>(matrix.rows, matrix.columns)
        .append(reinterpret_cast<const char*>(matrix.values.data()), matrix.values.size() * sizeof(T));
}

template <typename T>
StoredMatrix<T> fromNpy(std::string_view bytes)
{
    const auto numberAfter = [&](std::size_t position) {
        std::uint32_t number = 0;
        if (position < bytes.size())
            std::from_chars(bytes.data() + position + 1, bytes.data() + bytes.size(), number);
        return number;
    };
    const std::size_t shape = bytes.find('(');
    StoredMatrix<T> matrix{numberAfter(shape), numberAfter(bytes.find(' ', shape))};
    const std::string header = npyHeader<T>(matrix.rows, matrix.columns);
    const std::string_view data = bytes.substr(std::min(header.size(), bytes.size()));
    if (!bytes.starts_with(header) || data.size() % sizeof(T) != 0
        || data.size() / sizeof(T) != std::uint64_t{matrix.rows} * matrix.columns)
        throw InputError("one of its arrays is damaged");
    matrix.values.resize(data.size() / sizeof(T));
    data.copy(reinterpret_cast<char*>(matrix.values.data()), data.size());
    return matrix;
}

template std::string toNpy(const StoredMatrix<double>&);
template std::string toNpy(const StoredMatrix<float>&);
template std::string toNpy(const StoredMatrix<std::int8_t>&);
template StoredMatrix<double> fromNpy(std::string_view);
template StoredMatrix<float> fromNpy(std::string_view);
template StoredMatrix<std::int8_t> fromNpy(std::string_view);

} // namespace lehr
