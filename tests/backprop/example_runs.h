#pragma once

#include "core/data/examples.h"
#include "core/train/train.h"

#include <lehr/error.h>

#include <gmock/gmock.h>

namespace lehr::test {

inline Dataset exampleDataset(std::string_view name)
{
    const Example& example = findExample(name);
    return makeDataset(std::make_shared<const Table>(example.makeTable()), example.data);
}

inline NetworkDesign designOf(std::vector<int> hidden, std::string activation = "tanh(x)")
{
    return {.hidden = std::move(hidden), .activations = {std::move(activation)}};
}

inline auto isRefusedWith(const std::string& words)
{
    return testing::ThrowsMessage<InputError>(testing::HasSubstr(words));
}

} // namespace lehr::test
