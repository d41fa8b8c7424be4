#include "tests/export/export_cases.h"

#include "core/compute/apply_model.h"
#include "core/data/encode_table.h"
#include "core/expr/functions.h"
#include "core/model/intervals.h"
#include "core/model/prediction.h"
#include "core/model/reference.h"
#include "tests/model/small_models.h"
#include "tests/support/random_problem.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

namespace lehr::test {
namespace {

/// Modest wherever a sum is likely to fall, and not constant there.
bool isTame(const std::string& text)
{
    const Expression term = Expression::parse(text);
    std::vector<double> values;
    for (int step = -100; step <= 100; ++step)
        values.push_back(term.value(step * 0.08));
    return std::ranges::all_of(values, [](double value) { return std::abs(value) < 9; })
           && std::ranges::min(values) < std::ranges::max(values);
}

/// Sums of three terms, which between them call every function and use every operator.
std::vector<std::string> randomActivations(RandomSequence& random)
{
    const std::vector<std::string> arguments{"x", "0.7*x - 0.2", "x/(1 + abs(x))", "0.5 + x^2/9", "1.3", "-x/8"};
    std::vector<std::string> terms{"(x < 0.3)",       "(x >= -0.4)", "(floor(x) == 1)",     "(round(x) != 0)",
                                   "-(x - 1)**2 / 9", "2^(x/3)",     "(x > 0 ? x : -x / 3)"};
    for (const std::string_view name : functionNames()) {
        if (name.find_first_of(" *") != std::string_view::npos)
            continue; // A preset that is only spelt with the others.
        std::vector<std::string> chosen(findFunction(name)->argumentCount);
        const auto call = [&] { return fmt::format("{}({})", name, fmt::join(chosen, ", ")); };
        do {
            std::ranges::generate(chosen, [&] { return arguments[random.below(arguments.size())]; });
        } while (call().find('x', name.size()) == std::string::npos || !isTame(call()));
        terms.push_back(call());
    }
    random.shuffle(terms);
    std::vector<std::string> activations((terms.size() + 2) / 3, "0.4*x");
    for (std::size_t term = 0; term < terms.size(); ++term)
        activations[term / 3] +=
            fmt::format(" {} {:.2f}*{}", "+-"[random.below(2)], 0.2 + random.uniform() / 3, terms[term]);
    return activations;
}

Table tableOfRows(const ExportCase& tested, const std::vector<double>& row)
{
    Table table;
    for (const Feature& input : tested.model.encoding.inputs) {
        const double value = row[table.columns.size()];
        std::vector<std::string> labels = input.levels;
        labels.emplace_back("never seen");
        table.columns.push_back(input.isCategory()
                                    ? categories(input.name, {value}, labels)
                                    : numbers(input.name, {tested.clamp && input.period == 0
                                                               ? std::clamp(value, input.minimum, input.maximum)
                                                               : value}));
        if (input.isCategory() && value == 0 && labels.front().empty())
            table.columns.back().values = {std::nan("")};
    }
    return table;
}

void addRow(ExportCase& tested, const std::vector<double>& row)
{
    tested.rows.push_back(row);
    const Predictions expected = applyModel(tested.model, tableOfRows(tested, row), {tested.interval});
    tested.expected.insert(tested.expected.end(), expected.values.begin(), expected.values.end());
    const auto add = [&](double value) { tested.expected.push_back(expected.isPredicted(0) ? value : std::nan("")); };
    if (tested.model.threshold)
        add(static_cast<double>(expected.classOf(0).value_or(0)));
    std::ranges::for_each(expected.ends.value_or(std::vector<double>()), add);
    for (std::size_t level = 0; expected.leastInSet && level < expected.width; ++level)
        add(static_cast<double>(std::ranges::count(expected.setOf(0), level)));
}

bool isNearAJump(const Model& model, const Table& row)
{
    const Samples encoded = encodeTable(row, model.encoding, TargetUse::Ignore).samples;
    if (encoded.rowCount() == 0)
        return false;
    ReferencePass pass(model.lead().topology);
    for (const Weights& member : model.lead().members) {
        pass.run(member.values, encoded.inputs);
        for (std::size_t layer = 0; layer < model.lead().topology.layers.size(); ++layer) {
            const Expression& activation = model.lead().topology.layers[layer].activation;
            for (const double sum : pass.sums(layer)) {
                if (std::abs(activation.value(sum + 1e-4) - activation.value(sum - 1e-4)) > 1e-2)
                    return true;
            }
        }
    }
    return false;
}

struct CaseRecipe {
    std::string name;
    Encoding encoding;
    std::vector<std::string> activations; // One for each hidden layer.
    WeightFormat format = WeightFormat::Float;
    int members = 1;
    bool clamp = false;
    bool hasInputScales = false;
    std::vector<InputStage> stages = {}; // A further group of networks for each.
};

ExportCase randomCase(const CaseRecipe& recipe, RandomSequence& random)
{
    std::vector widths{recipe.encoding.inputWidth()};
    while (widths.size() <= recipe.activations.size())
        widths.push_back(3 + static_cast<int>(random.below(7)));
    widths.push_back(recipe.encoding.outputWidth());
    const Topology topology =
        topologyOf(widths, recipe.activations, recipe.encoding.task == Task::Classification, recipe.hasInputScales);
    ExportCase tested{recipe.name, {recipe.encoding, {{topology}}, recipe.format}, recipe.clamp};
    for (int member = 0; member < recipe.members; ++member)
        tested.model.lead().members.push_back(randomWeights(topology, recipe.format, random));

    for (const InputStage& stage : recipe.stages) {
        NetworkGroup& group = tested.model.groups.emplace_back(
            NetworkGroup{topologyOf({widths.front(), 4, widths.back()}, {"swish"}, topology.softmax, true)});
        group.topology.stage = stage;
        group.members = {randomWeights(group.topology, recipe.format, random),
                         randomWeights(group.topology, recipe.format, random)};
    }
    if (recipe.members == 0)
        tested.model.groups.erase(tested.model.groups.begin());
    if (recipe.name.ends_with("interval")) {
        Calibration& calibration = tested.model.calibration.emplace(
            Calibration{{recipe.encoding.targets.size(), {0.1F, 0.4F, 0.7F, 0.9F}}, {1, widths.front(), 0}, 5});
        calibration.noiseWeights =
            randomWeights(noiseNetwork(calibration).topology, WeightFormat::Float, random).values;
        tested.interval = 0.6;
    }
    if (recipe.name.starts_with("threshold"))
        tested.model.threshold = 0.45;
    tested.ordinaryRows = 24;
    while (tested.rows.size() < 40) {
        std::vector<double> row;
        for (const Feature& input : recipe.encoding.inputs) {
            const double share = recipe.clamp ? 1.4 * random.uniform() - 0.2 : random.uniform();
            const double value = std::lerp(input.minimum, input.maximum, share);
            // A float holds each of these, once any origin has been taken from it.
            row.push_back(input.isCategory()               ? static_cast<double>(random.below(input.levels.size()))
                          : input.minimum == input.maximum ? value
                          : value > 1e9 && recipe.clamp    ? std::round(value)
                                                           : static_cast<double>(static_cast<float>(value)));
        }
        for (std::size_t index = 0; tested.rows.size() >= tested.ordinaryRows && index < row.size(); ++index) {
            const Feature& input = recipe.encoding.inputs[index];
            const double unknown = input.isCategory() ? input.levelCount() : input.isLog ? 0 : row[index];
            row[index] = std::array{row[index], row[index], row[index], unknown, std::nan("")}[random.below(5)];
        }
        if (!isNearAJump(tested.model, tableOfRows(tested, row)))
            addRow(tested, row);
    }
    return tested;
}

ExportCase pointCase(std::string name, const std::string& activation, const std::vector<double>& points)
{
    ExportCase tested{std::move(name),
                      {.encoding = {.inputs = {{.name = "x", .minimum = -1, .maximum = 1}}, .targets = {{.name = "y"}}},
                       .groups = {{{1, {{1, Expression::parse(activation)}}}, {{{1, 0}}}}}}};
    for (const double x : points)
        addRow(tested, {x});
    return tested;
}

std::vector<ExportCase> makeExportCases()
{
    RandomSequence random(6);
    const std::vector inputs{numberFeature("speed", -30, 55.5), Feature{"kind", {"a", "b", "c"}},
                             numberFeature("dose", 0.02, 40, true), numberFeature("supply", 100000.1, 100000.1)};
    const Encoding regression{.inputs = inputs,
                              .targets = {numberFeature("lift", -3, 900), numberFeature("life", 2e3, 9e4, true)}};
    const Encoding classes{Task::Classification, inputs, {{"grade", {"high", "low", "middle"}}}};

    std::vector<ExportCase> cases;
    std::vector<std::string> unused = randomActivations(random);
    for (int index = 0; !unused.empty(); ++index) {
        const auto first = unused.end() - std::min<std::ptrdiff_t>(std::ssize(unused), 1 + index % 3);
        cases.push_back(randomCase({fmt::format("random{}", index), index / 2 % 2 == index % 2 ? regression : classes,
                                    std::vector(first, unused.end()), static_cast<WeightFormat>(index / 2 % 4),
                                    index % 3 == 0 ? 3 : 1, index % 4 == 1},
                                   random));
        unused.erase(first, unused.end());
    }

    Encoding hostile{.task = Task::Classification, .targets = {{"=1+1 */ \\", hostileNames()}}};
    for (const std::string& name : hostileNames())
        hostile.inputs.push_back(numberFeature(name, 0, 1));
    hostile.inputs.push_back({"levels", hostileNames()});
    const auto curve = [](const Feature& input, const Feature& target) {
        return Encoding{.inputs = {input}, .targets = {target}};
    };
    Encoding dropping = regression;
    dropping.missing = MissingInputs::Drop;
    const Encoding cyclic{
        .inputs = {cyclicFeature("hour", 0, 24), inputs[0], cyclicFeature("wind", -180, 360)},
        .targets = {cyclicFeature("heading", -180, 360), numberFeature("lift", -3, 900), cyclicFeature("phase", 0, 1)}};
    Encoding floored = regression;
    floored.targets.front() = numberFeature("count", -9, 9);
    floored.targets.front().hasZeroFloor = true;
    floored.targets.front().offset = 0;
    const Curve bend{0, {-1.2F, -0.3F, 0.1F, 0.9F}, 1};
    const InputStage beside{.curves = {bend, bend, {4, {-1, 0, 0.5F}, 2}}};
    const InputStage instead{.curves = {bend}, .indirect = {0}};
    Encoding embedded = classes;
    embedded.inputs[1].isEmbedded = true;
    embedded.inputs.push_back({.name = "site", .levels = {"", "north", "south"}, .isEmbedded = true});
    const InputStage embeddings{{bend}, {{1, 3}, {4, 3}}, 2, {1, 4}};
    Encoding convolved = embedded;
    for (int level = 0; level < 300; ++level)
        convolved.inputs.back().levels.push_back(fmt::format("site {}", level));
    convolved.bound = {BindKind::Fourier, 7, {1, 4}};
    Encoding permuted = convolved;
    permuted.bound.kind = BindKind::Permutation;
    Encoding flagged = regression;
    flagged.inputs[0].flagsMissing = flagged.inputs[2].flagsMissing = true;
    const Encoding onlyEmbedded = curve(embedded.inputs[1], numberFeature("y", 0, 9));
    Encoding derived = regression;
    derived.derived = {{numberFeature("ratio", -20, 90), "speed/(1 + `dose`)"},
                       {numberFeature("peak", 0, 7), "sqrt(max(speed, dose))"}};
    Encoding twoClasses = classes;
    twoClasses.targets.front().levels = {"good", "worn"};
    Feature date = numberFeature("when", 1'717'200'000, 1'717'459'200);
    date.isTime = true;
    for (const CaseRecipe& recipe : std::vector<CaseRecipe>{
             {"cyclic", cyclic, {"tanh"}},
             {"cyclic_clamped", cyclic, {"tanh"}, WeightFormat::Int8, 2, true},
             {"scaled", regression, {"tanh"}, WeightFormat::Float, 1, false, true},
             {"scaled_mean", classes, {"tanh"}, WeightFormat::Int4, 3, false, true},
             {"curved",
              regression,
              {"tanh", "relu"},
              WeightFormat::Float,
              2,
              false,
              false,
              {beside, instead, {.indirect = {0, 2}}}},
             {"curved_drops", dropping, {}, WeightFormat::Float, 0, true, false, {instead}},
             {"embedded", embedded, {}, WeightFormat::Float, 0, false, false, {embeddings}},
             {"only_embedded", onlyEmbedded, {}, WeightFormat::Float, 0, false, false, {{{}, {{0, 3}}, 3, {0}}}},
             {"flagged", flagged, {"tanh"}},
             {"convolved", convolved, {}, WeightFormat::Float, 0, false, false, {{.indirect = {1, 4}}}},
             {"permuted", permuted, {}, WeightFormat::Float, 0, false, false, {{.indirect = {1, 4}}}},
             {"learned", regression, {"rational", "prelu", "tanh"}, WeightFormat::Float, 2, false, true},
             {"floored", floored, {"sin(3*x)"}},
             {"drops", dropping, {"relu"}},
             {"drops_clamped", dropping, {"relu"}, WeightFormat::Ternary, 1, true},
             {"missing_level", curve({"kind", {"", "a", "b"}}, numberFeature("y", 0, 9)), {"tanh"}},
             {"three_days", curve(date, numberFeature("y", -1, 1)), {"tanh"}},
             {"hostile", hostile, {"tanh"}},
             {"linear", regression, {}, WeightFormat::Int4, 2},
             {"far_scales", curve(numberFeature("p", 1e5, 1e5 + 147.5), numberFeature("s", 1e-3, 1.01e-3)), {"tanh"}},
             {"unix_time",
              curve(numberFeature("t", 1.7e9 + 1, 1.7e9 + 59), numberFeature("y", -1, 1)),
              {"tanh"},
              WeightFormat::Float,
              1,
              true},
             {"derived", derived, {"tanh"}},
             {"derived_clamped", derived, {"tanh"}, WeightFormat::Float, 1, true},
             {"threshold", twoClasses, {"tanh"}},
             {"plain_interval", floored, {"tanh"}},
             {"cyclic_interval", cyclic, {"tanh"}, WeightFormat::Float, 3},
             {"mixed_interval", regression, {"tanh"}, WeightFormat::Float, 2, false, false, {beside}},
             {"threshold_interval", twoClasses, {"tanh"}, WeightFormat::Float, 2},
         })
        cases.push_back(randomCase(recipe, random));

    cases.insert(cases.end(),
                 {pointCase("far_tanh", "tanh(x)", {100, -100, 9, 0.5, 1e-3, 0}),
                  pointCase("far_softplus", "softplus(x)", {100, -100, 1000, 0}),
                  pointCase("far_sigmoid", "sigmoid(x)", {100, -100, -1000, 0}),
                  pointCase("far_product", "x*exp(x)", {-100, 0, 1}), pointCase("squared", "x^2", {-2, 0, 3}),
                  pointCase("signed_power", "(-2)^floor(x) + x^floor(x*x - x)", {0, 1, 2, -1}),
                  pointCase("halves", "round(x) + sign(x)/4 + step(x)/8", {-2.5, -1.5, -0.5, 0, 0.5, 1.5, 2.5}),
                  pointCase("level", "(-1)^0", {-1, 2})});
    return cases;
}

} // namespace

void ExportCase::dropAwkwardRows()
{
    expected.resize(std::min(rows.size(), ordinaryRows) * outputCount());
    rows.resize(std::min(rows.size(), ordinaryRows));
}

const std::vector<ExportCase>& exportCases()
{
    static const std::vector<ExportCase> cases = makeExportCases();
    return cases;
}

const ExportCase& exportCase(const std::string& name)
{
    return exportCases().at(std::ranges::find(exportCases(), name, &ExportCase::name) - exportCases().begin());
}

void expectOutputs(const ExportCase& tested, const std::vector<double>& outputs)
{
    ASSERT_EQ(outputs.size(), tested.expected.size()) << tested.name;
    const std::size_t width = tested.outputCount();
    for (std::size_t output = 0; output < width; ++output) {
        std::vector<double> column;
        const std::vector<double>& all = tested.allExpected.empty() ? tested.expected : tested.allExpected;
        for (std::size_t at = output; at < all.size(); at += width)
            column.push_back(all[at]);
        std::erase_if(column, [](double value) { return std::isnan(value); });
        const double range = std::ranges::max(column) - std::ranges::min(column);
        for (std::size_t at = output; at < outputs.size(); at += width) {
            ASSERT_EQ(std::isnan(outputs[at]), std::isnan(tested.expected[at]))
                << tested.name << ", row " << at / width;
            if (std::isnan(outputs[at]))
                continue;
            const float size = std::abs(static_cast<float>(tested.expected[at]));
            const double ulp = std::nextafter(size, std::numeric_limits<float>::infinity()) - size;
            ASSERT_NEAR(outputs[at], tested.expected[at], 1e-5 * range + 4 * ulp)
                << tested.name << ", row " << at / width << ", output " << output;
        }
    }
}

std::vector<std::string> hostileNames()
{
    return {"\"\"\"); import os #",
            "%s {0} {name}",
            "2x",
            "<b>ok</b>",
            "=1+1",
            "@SUM(1)",
            "a\n#error\r=2+2",
            "a*/b /*",
            "coding: ascii",
            "exp",
            "float",
            "say \"hi\"\\",
            "what?\?/",
            "°C 温度 \xE2\x80\xAE \xE2\x80\xA8"};
}

} // namespace lehr::test
