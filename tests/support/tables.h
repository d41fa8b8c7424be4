#pragma once

#include "core/data/dataset.h"
#include "core/data/examples.h"
#include "core/data/random_sequence.h"

#include <functional>

namespace lehr::test {

/// Two inputs, uniform in ±1, and a target made from them.
inline std::shared_ptr<Table> tableOf(int rows, const std::function<double(double, double, RandomSequence&)>& target)
{
    RandomSequence random(5);
    auto table = std::make_shared<Table>(Table{.columns = {{.name = "a"}, {.name = "b"}, {.name = "y"}}});
    for (int row = 0; row < rows; ++row) {
        const double a = 2 * random.uniform() - 1;
        const double b = 2 * random.uniform() - 1;
        table->columns[0].values.push_back(a);
        table->columns[1].values.push_back(b);
        table->columns[2].values.push_back(target(a, b, random));
    }
    return table;
}

inline Dataset exampleDataset(std::string_view name)
{
    const Example& example = findExample(name);
    return makeDataset(std::make_shared<const Table>(example.makeTable()), example.data);
}

} // namespace lehr::test
