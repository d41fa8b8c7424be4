#pragma once

#include <cstddef>
#include <cstdint>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace lehr {

/// Like reserve(), but asks for huge pages: faults on small ones are a quarter of the time a large table takes.
template <typename Container>
void reserveLarge(Container& container, std::size_t count)
{
    container.reserve(count);
#ifdef __linux__
    constexpr std::size_t hugePage = 2 << 20;
    char* start = reinterpret_cast<char*>(container.data());
    const std::size_t skipped = hugePage - reinterpret_cast<std::uintptr_t>(start) % hugePage;
    if (const std::size_t size = count * sizeof(*container.data()); size > skipped + hugePage)
        madvise(start + skipped, (size - skipped) / hugePage * hugePage, MADV_HUGEPAGE);
#endif
}

} // namespace lehr
