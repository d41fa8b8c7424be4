#include "core/data/dataset.h"
#include "core/io/table_reader.h"

#include <lehr/error.h>

#include <cstdint>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    try {
        lehr::Reading reading = lehr::readTableBytes(std::string(data, data + size), "fuzzed");
        reading.table.doubts.clear();
        const lehr::Dataset dataset = lehr::makeDataset(std::make_shared<lehr::Table>(std::move(reading.table)), {});
        // A part of the same bytes stands in for a model's new table.
        static_cast<void>(lehr::readTableBytes(std::string(data + size % 7 * size / 7, data + size), "new", {},
                                               {.model = &dataset.encoding}));
    } catch (const lehr::InputError&) {
        return 0; // The only way in which bad input may fail.
    }
    return 0;
}
