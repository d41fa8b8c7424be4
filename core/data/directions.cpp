#include "core/data/directions.h"

#include "core/data/derived_inputs.h"
#include "core/data/text.h"

#include <lehr/error.h>

#include <fmt/format.h>

namespace lehr {
namespace {

/// Null if the column is no input.
Feature* inputNamed(Encoding& encoding, const Table& table, const std::string& name)
{
    for (DerivedInput& derived : encoding.derived) {
        if (derived.feature.name == name)
            return &derived.feature;
    }
    const auto input =
        std::ranges::find(encoding.inputs, static_cast<int>(resolveColumn(table, name)), &Feature::column);
    return input == encoding.inputs.end() ? nullptr : &*input;
}

/// Why the targets cannot be held to one direction along this input. Empty if they can.
std::string obstacleTo(const Feature* input, const Encoding& encoding)
{
    if (!input)
        return "it is not an input";
    if (input->isCategory())
        return "it holds categories, which have no order";
    if (input->period > 0)
        return "it is cyclic";
    if (input->direction != 0)
        return "it is named twice";
    for (std::size_t index = 0; const DerivedNeuron& neuron : derivedNeurons(encoding)) {
        if (std::ranges::any_of(neuron.inputs, [&](int source) { return &encoding.inputs[source] == input; }))
            return fmt::format("the derived input {} also depends on it",
                               inQuotes(encoding.derived[index].feature.name));
        ++index;
    }
    for (const Feature& target : encoding.targets) {
        if (target.period > 0 || target.levelCount() > 2)
            return fmt::format("the target {} {}", inQuotes(target.name),
                               target.period > 0 ? "is cyclic" : "has more than two classes");
    }
    return {};
}

} // namespace

void setDirections(Encoding& encoding, const Table& table, const DataOptions& options)
{
    for (const int direction : {1, -1}) {
        for (const std::string& name : direction > 0 ? options.increasing : options.decreasing) {
            Feature* const input = inputNamed(encoding, table, name);
            if (const std::string obstacle = obstacleTo(input, encoding); !obstacle.empty())
                throw InputError(fmt::format("The prediction cannot be made to only {} with {}: {}.",
                                             direction > 0 ? "rise" : "fall", inQuotes(name), obstacle));
            input->direction = direction;
        }
    }
}

std::vector<int> neuronDirections(const Encoding& encoding)
{
    std::vector<int> directions;
    for (const Feature& input : encoding.inputs) {
        directions.push_back(input.direction);
        directions.insert(directions.end(), input.width() - 1, 0);
    }
    for (const DerivedInput& derived : encoding.derived)
        directions.push_back(derived.feature.direction);
    directions.resize(std::ranges::count(directions, 0) == std::ssize(directions) ? 0 : encoding.inputWidth());
    return directions;
}

} // namespace lehr
