#include "core/data/dataset.h"
#include "core/io/table_reader.h"

#include <lehr/error.h>

#include <cstdint>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    try {
        lehr::Reading reading = lehr::readTableBytes(std::string(data, data + size), "fuzzed");
        static_cast<void>(lehr::makeDataset(std::make_shared<lehr::Table>(std::move(reading.table)), {}));
    } catch (const lehr::InputError&) {
        return 0; // The only way in which bad input may fail.
    }
    return 0;
}
