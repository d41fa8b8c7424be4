// A change to a zip's bytes seldom gets past its checksums, so most changes are made to one of its parts instead.
#include "core/io/zip_reader.h"
#include "core/io/zip_writer.h"

#include <lehr/error.h>

#include <algorithm>
#include <cstdint>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t maximumSize);

namespace {

std::string withOnePartChanged(const std::string& archive, unsigned seed)
{

    constexpr std::size_t budget = 1 << 20;
    lehr::ZipReader reader(archive, budget);
    lehr::ZipWriter writer;
    const std::vector<std::string> names = reader.names();
    for (std::size_t index = 0; index < names.size(); ++index) {
        const std::string& name = names[index];
        std::string part = reader.read(name, budget);
        if (index == seed % names.size() || (name == "manifest.json" && seed % 3 == 0)) {
            const std::size_t size = part.size();
            part.resize(size + 64);
            part.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(part.data()), size, part.size()));
        }
        writer.add(name, part);
    }
    return std::string(writer.finish());
}

} // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t maximumSize,
                                               unsigned seed)
{
    const std::string bytes(data, data + size);
    if (!lehr::isZip(bytes) || seed % 8 == 0)
        return LLVMFuzzerMutate(data, size, maximumSize);
    try {
        const std::string changed = withOnePartChanged(bytes, seed / 8);
        if (changed.size() > maximumSize)
            return LLVMFuzzerMutate(data, size, maximumSize);
        std::ranges::copy(changed, data);
        return changed.size();
    } catch (const std::runtime_error&) {
        return LLVMFuzzerMutate(data, size, maximumSize); // It was damaged already.
    }
}
