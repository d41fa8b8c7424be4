#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// NumPy's .npy format, version 1, for matrices of double, float or std::int8_t in row order.
namespace lehr {

template <typename T>
struct StoredMatrix {
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::vector<T> values;

    [[nodiscard]] std::span<const T> row(std::size_t index) const
    {
        return std::span(values).subspan(index * columns, columns);
    }
};

template <typename T>
[[nodiscard]] std::string toNpy(const StoredMatrix<T>& matrix);

/// Throws InputError with a cause.
template <typename T>
[[nodiscard]] StoredMatrix<T> fromNpy(std::string_view bytes);

} // namespace lehr
