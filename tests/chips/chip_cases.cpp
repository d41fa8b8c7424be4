// Usage: lehr-chip-cases FOLDER SEED COUNT
// Writes both C headers of some random models, and in cases.json what Lehr expects of each on a chip.

#include "core/data/encode_table.h"
#include "core/export/chip/chip_cost.h"
#include "core/export/integer/integer_model.h"
#include "core/export/integer/value_survey.h"
#include "core/model/prediction.h"
#include "tests/model/small_models.h"
#include "tests/support/random_problem.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <fstream>

namespace lehr::test {
namespace {

using Json = nlohmann::json;

constexpr std::size_t usualRowCount = 4;

/// The usual ones come up most, and between them they use every operation that needs a C library.
std::string randomActivation(RandomSequence& random)
{
    const std::vector<std::string> usual{"tanh", "relu", "sigmoid", "swish", "sin(x)", "exp(-x*x)", "max(x, 0.1*x)"};
    const std::vector<std::string> rare{"cos(x)",
                                        "atan(x)",
                                        "asinh(x)",
                                        "erf(x)",
                                        "softplus(x)",
                                        "log(1 + x*x)",
                                        "log1p(abs(x))",
                                        "sqrt(1 + x*x)",
                                        "(1 + x*x)^0.3",
                                        "tan(x/(2 + abs(x)))",
                                        "sinh(x/3)",
                                        "cosh(x/3)",
                                        "x/(1 + abs(x))",
                                        "floor(x)",
                                        "round(x)",
                                        "sign(x)",
                                        "min(max(x, -1), 1)",
                                        "(x > 0 ? x : exp(x) - 1)",
                                        "x*x/3",
                                        "x*tanh(softplus(x))",
                                        "x + sin(x)^2",
                                        "0.5*x*(1 + erf(x/1.414))",
                                        "step(x)"};
    const auto pick = [&](const std::vector<std::string>& list) { return list[random.below(list.size())]; };
    const std::size_t kind = random.below(10);
    return kind < 4 ? pick(usual) : kind < 9 ? pick(rare) : pick(rare) + " + 0.3*" + pick(rare);
}

Encoding randomEncoding(RandomSequence& random)
{
    Encoding encoding;
    const bool isMixed = random.below(3) == 0;
    for (std::size_t count = 1 + random.below(1 + random.below(10)); encoding.inputs.size() < count;) {
        const std::string name = fmt::format("x{}", encoding.inputs.size());
        const std::size_t kind = isMixed ? random.below(8) : 7;
        encoding.inputs.push_back(kind < 2    ? Feature{name, {"a", "b", "c", "d"}}
                                  : kind == 2 ? numberFeature(name, 0.5, 200, true)
                                  : kind == 3 ? cyclicFeature(name, 0, 360)
                                              : numberFeature(name, -10 * random.uniform(), 5 + 90 * random.uniform()));
    }
    const std::size_t kind = random.below(12);
    encoding.task = kind < 3 ? Task::Classification : Task::Regression;
    encoding.targets = {kind < 3    ? Feature{"class", kind == 0 ? std::vector<std::string>{"a", "b"}
                                                                 : std::vector<std::string>{"a", "b", "c", "d"}}
                           : kind == 3 ? cyclicFeature("y", 0, 360)
                                    : numberFeature("y", 3, 70, kind == 4)};
    if (kind == 5)
        encoding.targets.push_back(numberFeature("z", -1, 2));
    return encoding;
}

/// Its sums spread about as those of a trained network do.
Model modelWith(Encoding encoding, const Topology& topology, WeightFormat format, std::size_t members,
                RandomSequence& random)
{
    Model model{std::move(encoding), {{topology}}, format};
    while (model.lead().members.size() < members) {
        Weights& weights = model.lead().members.emplace_back(randomWeights(topology, format, random));
        for (std::size_t layer = 0; layer < topology.layers.size(); ++layer) {
            const float factor = std::min(1.5F, 2.5F / std::sqrt(static_cast<float>(topology.fanIn(layer))));
            const float old = format == WeightFormat::Float
                                  ? 0
                                  : std::exchange(weights.scales[layer], weights.scales[layer] * factor);
            for (float& weight : topology.weights(layer).in(weights.values))
                weight = old == 0 ? weight * factor : std::round(weight / old) * weights.scales[layer];
        }
    }
    return model;
}

Model randomModel(RandomSequence& random)
{
    const Encoding encoding = randomEncoding(random);
    std::vector widths{encoding.inputWidth()};
    for (std::size_t depth = std::array{0, 1, 1, 1, 1, 2, 2, 2, 2, 3}[random.below(10)]; depth > 0; --depth)
        widths.push_back(1 + static_cast<int>(random.below(2 + random.below(28))));
    widths.push_back(encoding.outputWidth());
    std::vector activations{randomActivation(random)};
    if (random.below(5) == 0)
        activations.push_back(randomActivation(random));
    const bool isAutomatic = random.below(6) == 0;
    Topology topology = topologyOf(widths, activations, encoding.task == Task::Classification, isAutomatic);
    for (int input = 0; isAutomatic && widths[1] % 3 > 0 && input < topology.inputCount; ++input)
        topology.stage.curves.push_back({input, {-1.5F, -1, -0.6F, -0.2F, 0.1F, 0.5F, 0.9F, 1.6F}, 3});
    const auto format = static_cast<WeightFormat>(isAutomatic || random.below(2) == 0 ? 0 : 1 + random.below(3));
    return modelWith(encoding, topology, format, isAutomatic ? 1 + random.below(4) : 1, random);
}

Model tanhModel(const std::vector<int>& widths, RandomSequence& random)
{
    Encoding encoding{.targets = {numberFeature("y", 3, 70)}};
    while (std::ssize(encoding.inputs) < widths.front())
        encoding.inputs.push_back(numberFeature(fmt::format("x{}", encoding.inputs.size()), -4, 30));
    return modelWith(encoding, topologyOf(widths, {"tanh"}), WeightFormat::Float, 1, random);
}

Json writeCase(const std::filesystem::path& folder, const std::string& name, const Model& model, ExportFormat format)
{
    Json json{{"name", fmt::format("{}-{}", name, nameOf(format))},
              {"is_integer", format == ExportFormat::CInt},
              {"input_count", model.encoding.inputs.size()},
              {"output_count", model.encoding.predictionWidth()},
              {"usual_rows", usualRowCount},
              {"about", fmt::format("{} x {} {} {}", model.networkCount(), model.lead().topology.shape(),
                                    nameOf(model.format), model.lead().topology.layers.front().activation.text())}};
    std::ofstream(folder / (json["name"].get<std::string>() + ".h")) << exportModel(model, {format}).content;

    ExportPlan plan(model, {format}, {});
    const std::vector<double> rows = likelyRows(model.encoding, usualRowCount);
    Tally tally;
    if (format == ExportFormat::CInt) {
        const IntegerModel integers = makeIntegerModel(plan);
        Words inputs = integers.encode(rows);
        for (const std::int16_t extreme : {INT16_MIN, INT16_MAX})
            inputs.insert(inputs.end(), model.encoding.inputs.size(), extreme);
        json.update({{"inputs", inputs}, {"outputs", integers.program.run(inputs)}});
        tally = integerTally(integers.program);
    } else {
        json.update({{"inputs", rows}, {"outputs", predictSamples(model, encodeValues(model.encoding, rows)).values}});
        tally = floatTally(plan);
    }
    for (const std::string_view chip : enumNames<Chip>) {
        const ChipCost cost = costOn(parseName<Chip>(chip, ""), tally);
        json["estimates"][std::string(chip)] = {
            {"flash", cost.flashBytes}, {"ram", cost.ramBytes}, {"cycles", cost.cycles}};
    }
    json["tally"] = {{"data", tally.dataBytes},
                     {"flash", tally.flash},
                     {"ram", tally.ram},
                     {"calls", tally.calls},
                     {"cycles", tally.cycles}};
    return json;
}

void writeCases(const std::filesystem::path& folder, std::uint64_t seed, std::size_t count)
{
    RandomSequence random(seed);
    std::vector<std::pair<std::string, Model>> models{{"tiny", tanhModel({1, 8, 1}, random)},
                                                      {"wide", tanhModel({8, 32, 32, 1}, random)}};
    while (models.size() < count)
        models.emplace_back(fmt::format("random{}", models.size()), randomModel(random));
    Json cases;
    for (const auto& [name, model] : models) {
        for (const ExportFormat format : {ExportFormat::C, ExportFormat::CInt})
            cases.push_back(writeCase(folder, name, model, format));
    }
    std::ofstream(folder / "cases.json") << cases;
}

} // namespace
} // namespace lehr::test

int main(int count, char** arguments)
try {
    if (count != 4)
        throw std::invalid_argument("Usage: lehr-chip-cases FOLDER SEED COUNT");
    lehr::test::writeCases(arguments[1], std::stoull(arguments[2]), std::stoull(arguments[3]));
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
