#include "core/data/text.h"
#include "core/export/literals.h"
#include "core/export/stored_layer.h"
#include "core/export/writers.h"

#include <fmt/format.h>

#include <algorithm>
#include <fmt/ranges.h>

namespace lehr {
namespace {

// With a batch, each of `values` is an array of rows; so the same code serves one row and many.
constexpr std::string_view pythonModuleText = R"({comment}
import calendar
import math

INPUT_NAMES = {inputNames}
INPUT_RANGES = [{ranges}]
INPUT_LEVELS = {{{levels}}}
OUTPUT_NAMES = {outputNames}


def {name}(inputs):
    """Gives the list of outputs for one row of inputs, or an array [rows, outputs] for many rows.

    A list or a NumPy array has the inputs in order, with a category as its index. A dict or a DataFrame has them by
    name, with a category as its label. None and NaN are missing values, and a time may be a datetime.
    """
    if getattr(inputs, "ndim", 1) != 2:
        return _predict(_row(inputs), _Floats)
    import numpy

    if hasattr(inputs, "columns"):
        columns = [[_value(x, name, True) for x in _column(inputs, name)] for name in INPUT_NAMES]
    elif inputs.dtype.kind in "fiub":
        columns = inputs.T
    else:
        columns = list(zip(*[_row(row) for row in inputs]))
    with numpy.errstate(all="ignore"):
        return numpy.stack(_predict(numpy.asarray(columns, dtype=float), numpy), axis=1)


def in_range(inputs):
    """Whether each input of one row lies within its trained range. Beyond it the outputs are a guess."""
    return all(low <= x <= high for x, (low, high) in zip(_row(inputs), INPUT_RANGES))
{step}

def _column(inputs, name):
    for matches in (lambda key: key == name, lambda key: _key(key) == _key(name)):
        for key in filter(matches, inputs.keys()):
            return inputs[key]
    raise ValueError("The input %r is missing." % name)


def _key(text):
    return str(text).strip().casefold()


def _row(inputs):
    if hasattr(inputs, "keys"):
        return [_value(_column(inputs, name), name, True) for name in INPUT_NAMES]
    if len(inputs) != len(INPUT_NAMES):
        raise ValueError("A row has %d inputs, not %d." % (len(INPUT_NAMES), len(inputs)))
    return [_value(x, name, False) for x, name in zip(inputs, INPUT_NAMES)]


def _value(x, name, is_label):
    if x is None or str(x) in ("", "nan", "NaT", "<NA>"):
        return math.nan
    if name in INPUT_LEVELS and (is_label or isinstance(x, str)):
        levels = INPUT_LEVELS[name]
        for spell in (str, _key, _total(float)):
            for index, level in enumerate(levels):
                if spell(level) == spell(x):
                    return float(index)
        return -1.0
    if hasattr(x, "dtype") and x.dtype.kind in "mM":
        x = x.astype(x.dtype.kind + "8[us]").item()
    if hasattr(x, "total_seconds"):
        return x.total_seconds()
    if hasattr(x, "timetuple"):
        parts = x.utctimetuple() if hasattr(x, "hour") else x.timetuple()
        return calendar.timegm(parts) + getattr(x, "microsecond", 0) / 1e6
    return float(x)


def _predict(inputs, m):
    if len(inputs) != len(INPUT_NAMES):
        raise ValueError("A row has %d inputs, not %d." % (len(INPUT_NAMES), len(inputs)))
    encoded = [
{encoded}    ]
    unusable = sum(x * 0.0 for x in encoded)  # NaN for a row that has no prediction.
    results = [_run(layers, {staged}, m) for {network} in _NETWORKS]
    mean = [sum(values) / len(results) for values in zip(*results)]
{ends}    return [
{decoded}    ]


def _run(layers, values, m):
    for activation, input_scales, scale, weights, biases in layers:
        if input_scales:
            values = [factor * x for factor, x in zip(input_scales, values)]
        if m is _Floats:
            sums = [scale * sum(w * x for w, x in zip(row, values)) + bias for row, bias in zip(weights, biases)]
            values = [activation(x, m) for x in sums]
        else:
            sums = scale * m.dot(weights, values) + m.array(biases)[:, None]
            values = m.broadcast_to(activation(sums, m), sums.shape)
{softmax}    return values
{stage}{activations}

def _total(function):
    def call(*arguments):
        try:
            return function(*arguments)
        except OverflowError:
            return math.inf
        except ValueError:
            return math.nan

    return call


class _Floats:
    """What this model needs of NumPy, for plain floats."""

{helpers}

# Each layer is (activation, any scales of its inputs, scale of the weights, weights[unit][input], biases).
_NETWORKS = [
{networks}]
{noise})";

constexpr std::string_view pythonStepText = R"(

SAMPLE_NAMES = {names}


def {name}_step(state, sample):
    """Takes the newest value of each of SAMPLE_NAMES, and gives the outputs for {ahead} later.

    The state is a list that starts empty, and must be cleared after a gap in the samples. Until it holds {lags}, the
    result is None. A dict has the values by name.
    """
    if hasattr(sample, "keys"):
        sample = [_value(_column(sample, name), INPUT_NAMES[i * {lags}], True) for i, name in enumerate(SAMPLE_NAMES)]
    if len(sample) != len(SAMPLE_NAMES):
        raise ValueError("A sample has %d values, not %d." % (len(SAMPLE_NAMES), len(sample)))
    state[:] = [list(sample)] + state[:{lags} - 1]
    return {name}([x for column in zip(*state) for x in column]) if len(state) == {lags} else None
)";

constexpr std::string_view pythonStageText = R"(

def _stage(stage, inputs, m):
    """What a network's first layer reads: its direct inputs, its curves and its embeddings.

    A curve is a sum of ramps, each of which goes from 0 to its height. An embedding has some numbers for each level.
    """
    direct, curves, embeddings = stage
    values = [inputs[index] for index in direct]
    for index, starts, ends, heights in curves:
        ramps = [(inputs[index] - start) / (end - start) for start, end in zip(starts, ends)]
        held = [min(max(ramp, 0.0), 1.0) for ramp in ramps] if m is _Floats else m.clip(ramps, 0.0, 1.0)
        values.append(sum(height * ramp for height, ramp in zip(heights, held)))
    for index, width, numbers in embeddings:
        level = inputs[index]
        if m is _Floats:
            values += numbers[(int(level) - 1) * width:int(level) * width] if level > 0 else [0.0] * width
        else:
            values += list(m.reshape([0.0] * width + numbers, (-1, width))[m.nan_to_num(level).astype(int)].T)
    return values
)";

constexpr std::string_view pythonSoftmaxText = R"(    largest = max(values) if m is _Floats else values.max(axis=0)
    powers = [math.e ** (x - largest) for x in values]
    total = sum(powers)
    values = [power / total for power in powers]
)";

constexpr std::string_view pythonEndsText =
    R"(    # An interval needs the variance among the networks, and the logarithm of the noise at this point.
    variances = [sum((x - centre) * (x - centre) for x in xs) / len(xs) for xs, centre in zip(zip(*results), mean)]
    mean += variances + list(_run(_NOISE, [(encoded + mean)[index] for index in _NOISE_INPUTS], m))
)";

std::string pythonStrings(const std::vector<std::string>& texts)
{
    std::vector<std::string> literals(texts.size());
    std::ranges::transform(texts, literals.begin(), [](const std::string& text) { return quotedText(text); });
    return '[' + commaList(literals) + ']';
}

std::string pythonNumbers(std::span<const float> values, std::size_t indent)
{
    std::vector<std::string> literals(values.size());
    std::ranges::transform(values, literals.begin(), [](float value) { return fmt::format("{}", value); });
    return '[' + commaList(literals, indent) + ']';
}

std::string pythonStage(const Topology& topology, const Weights& network)
{
    std::string text = fmt::format("(([{}], [\n", fmt::join(topology.directInputs(), ", "));
    const auto heights = heightsByCurve(topology, network);
    for (auto own = heights.begin(); const Curve& curve : topology.stage.curves) {
        const auto [starts, ends] = curve.startsAndEnds();
        text += fmt::format("        ({}, {}, {}, {}),\n", curve.input, pythonNumbers(starts, 8),
                            pythonNumbers(ends, 8), pythonNumbers(*own++, 8));
    }
    text += "    ], [\n";
    const auto numbers = numbersByEmbedding(topology, network);
    for (auto own = numbers.begin(); const Embedding& embedding : topology.stage.embeddings)
        text += fmt::format("        ({}, {}, {}),\n", embedding.input, topology.stage.embeddingWidth,
                            pythonNumbers(*own++, 8));
    return text + "    ]), ";
}

std::string pythonNetworks(const Model& model, bool hasStages)
{
    std::string text;
    for (std::size_t earlierLayers = 0; const auto& [topology, members, upbringings] : model.groups) {
        for (const Weights& network : members) {
            text += fmt::format("    {}[\n", hasStages ? pythonStage(topology, network) : "");
            for (std::size_t layer = 0; layer < topology.layers.size(); ++layer) {
                const StoredLayer stored(topology, network, layer);
                text += fmt::format("        (_activation{}, {}, {}, [\n", earlierLayers + layer + 1,
                                    pythonNumbers(stored.inputScales, 8), stored.scale);
                for (int unit = 0; unit < stored.width; ++unit)
                    text += fmt::format("            {},\n", pythonNumbers(stored.weightsOf(unit), 12));
                text += fmt::format("        ], {}),\n", pythonNumbers(stored.biases, 8));
            }
            text += hasStages ? "    ]),\n" : "    ],\n";
        }
        earlierLayers += topology.layers.size();
    }
    return text;
}

std::string pythonActivations(const Model& model, TapePrinter& printer)
{
    std::string text;
    for (int number = 1; const NetworkGroup& group : model.groups) {
        for (const Layer& layer : group.topology.layers) {
            const PrintedTape printed = printer.print(layer.activation.valueTape(), {"x"});
            text += fmt::format("\n\ndef _activation{}(x, m):\n", number++);
            for (const auto& [name, value] : printed.steps)
                text += fmt::format("    {} = {}\n", name, value);
            text += fmt::format("    return {}\n", printed.value.text);
        }
    }
    return text;
}

} // namespace

std::string writePythonModule(const ExportPlan& plan)
{
    Model model = plan.model;
    if (plan.hasEnds())
        model.groups.push_back(noiseNetwork(*model.calibration));
    TapePrinter printer(Language::Python);
    std::vector<std::string> inputNames;
    std::vector<std::string> ranges;
    std::vector<std::string> levels;
    std::string encoded;
    for (const Feature& input : model.encoding.inputs) {
        const std::size_t index = inputNames.size();
        inputNames.push_back(input.name);
        ranges.push_back(fmt::format("({}, {})", plan.inputs[index].low(), plan.inputs[index].high()));
        if (input.isCategory())
            levels.push_back(fmt::format("{}: {}", quotedText(input.name), pythonStrings(input.levels)));
        for (const Neuron& neuron : plan.inputs[index].neurons())
            encoded += fmt::format(
                "        {},\n", printer.printInline(neuron.tapeOrMissing(), {fmt::format("inputs[{}]", index)}).text);
    }
    for (const Code& code : plan.printDerived(printer, elementsOf("inputs[{}]", plan.inputs.size())))
        encoded += fmt::format("        {},\n", code.text);
    encoded += plan.boundTerms.empty() ? "" : "    ]\n    encoded += [  # The categories, bound into one vector.\n";
    for (const Code& code : plan.printBoundVector(printer, elementsOf("encoded[{}]", model.encoding.inputWidth())))
        encoded += fmt::format("        {},\n", code.text);
    std::string decoded;
    const std::vector<Code> means = elementsOf("mean[{}]", std::size_t{3} * model.lead().topology.outputCount());
    for (const Code& output : plan.printOutputs(printer, means))
        decoded += fmt::format("        {} + unusable,\n", output.within(Binding::Sum));
    const std::string activations = pythonActivations(model, printer);
    const bool hasStages = model.hasInputStage();

    using fmt::arg;
    const Lookback& lookback = model.encoding.lookback;
    const std::string step = fmt::format(
        fmt::runtime(pythonStepText), arg("names", pythonStrings(featureNames(lookback.sources))),
        arg("name", plan.options.name), arg("ahead", counted(lookback.horizon, "sample")), arg("lags", lookback.lags));
    return fmt::format(
        fmt::runtime(pythonModuleText), arg("comment", plan.comment("# ")), arg("name", plan.options.name),
        arg("step", lookback ? step : ""), arg("inputNames", pythonStrings(inputNames)),
        arg("ranges", commaList(ranges)), arg("levels", commaList(levels)),
        arg("outputNames", pythonStrings(plan.outputNames())), arg("ends", plan.hasEnds() ? pythonEndsText : ""),
        arg("noise", plan.hasEnds()
                         ? fmt::format("_NOISE = _NETWORKS.pop(){}\n_NOISE_INPUTS = [{}]\n", hasStages ? "[1]" : "",
                                       fmt::join(model.calibration->noiseInputs, ", "))
                         : ""),
        arg("encoded", encoded), arg("decoded", decoded),
        arg("softmax", model.lead().topology.softmax ? pythonSoftmaxText : ""), arg("activations", activations),
        arg("helpers", printer.helpers()), arg("networks", pythonNetworks(model, hasStages)),
        arg("stage", hasStages ? pythonStageText : ""),
        arg("staged", hasStages ? "_stage(stage, encoded, m)" : "encoded"),
        arg("network", hasStages ? "stage, layers" : "layers"));
}

} // namespace lehr
