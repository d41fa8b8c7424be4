#include "core/data/transform.h"

#include "core/data/text.h"
#include "core/expr/parser.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <numeric>

namespace lehr {
namespace {

/// A kind of number, in the language of activations. x is the value, and u and v are its neurons.
struct Recipe {
    std::vector<std::string_view> names;
    std::vector<std::string_view> neurons;
    std::string_view inverse;
};

// A float keeps more digits of a difference or a quotient than of a large value or its logarithm, so those come first.
const Recipe linearRecipe{{""}, {"(x - centre)*factor + shift"}, "u*scale + centre"};
const Recipe flooredRecipe{{""}, linearRecipe.neurons, "u*scale + centre < 0 ? 0 : u*scale + centre"};
const Recipe logRecipe{{""}, {"log(x/centre)*factor + shift"}, "exp(u*scale)*centre"};

const Recipe cyclicRecipe{{"sin", "cos"},
                          {"sin((x - centre)*factor + shift)", "cos((x - centre)*factor + shift)"},
                          "(atan(u/v) + (v < 0 ? pi : u < 0 ? 2*pi : 0))*scale + centre"};

const Recipe& recipeOf(const Feature& number)
{
    return number.period > 0     ? cyclicRecipe
           : number.isLog        ? logRecipe
           : number.hasZeroFloor ? flooredRecipe
                                 : linearRecipe;
}

double largestMagnitude(const Feature& number)
{
    return std::max(std::abs(number.minimum), std::abs(number.maximum));
}

/// The stretch within which a column's values must be told apart.
double detailedRange(const Feature& number)
{
    return std::min(number.maximum - number.minimum, number.period > 0 ? number.period : HUGE_VAL);
}

/// The roundest number that lies a little below the column.
double roundOrigin(const Feature& number)
{
    const double exponent = std::ceil(std::log10(detailedRange(number)));
    const double power = std::pow(10.0, std::abs(exponent));
    return exponent < 0 ? std::floor(number.minimum * power) / power : std::floor(number.minimum / power) * power;
}

} // namespace

int Feature::width() const
{
    return isEmbedded     ? 1
           : isCategory() ? levelCount()
                          : static_cast<int>(recipeOf(*this).neurons.size()) + (flagsMissing ? 1 : 0);
}

double Feature::toAxis(double value) const
{
    return ((isLog ? std::log(value) : value) - offset) / scale;
}

double Feature::fromAxis(double place) const
{
    const double value = place * scale + offset;
    return isLog ? std::exp(value) : value;
}

double Feature::shareOfRange(double value) const
{
    if (period > 0) {
        const double middle = std::midpoint(minimum, std::min(maximum, minimum + period));
        value = middle + difference(value, middle);
    }
    const double range = toAxis(period > 0 ? std::min(maximum, minimum + period) : maximum) - toAxis(minimum);
    return (toAxis(value) - toAxis(minimum)) / (range > 0 ? range : 0.01 * std::abs(toAxis(minimum)) + 1e-9);
}

double Feature::rounded(double value, int digits) const
{
    const double size = isLog ? value : maximum - minimum;
    if (isCategory() || !(size > 0))
        return value;
    const double steps = std::pow(10, digits - 1 - std::floor(std::log10(size)));
    return std::round(value * steps) / steps + 0.0; // Never -0.
}

double Feature::difference(double value, double other) const
{
    return period > 0 ? std::remainder(value - other, period) : value - other;
}

bool Feature::covers(double value) const
{
    const double turns = period > 0 ? std::floor((value - minimum) / period) : 0;
    return (value >= minimum && value <= maximum) || (turns != 0 && value - turns * period <= maximum);
}

Tape Neuron::tapeOrMissing() const
{
    Tape both = tape;
    const auto append = [&](const Instruction& instruction) {
        both.instructions.push_back(instruction);
        return static_cast<int>(both.instructions.size()) - 1;
    };
    const int value = append({Op::Variable});
    const int isPresent = append({Op::Equal, {value, value}});
    const int otherwise = std::isnan(whenMissing) ? value : append({.op = Op::Constant, .constant = whenMissing});
    both.value = append({Op::Select, {isPresent, tape.value, otherwise}});
    return both;
}

Transform::Transform(const Feature& feature, TransformRules rules, int firstNeuron)
    : m_feature(&feature)
    , m_rules(rules)
    , m_firstNeuron(firstNeuron)
    , m_isLinear(isLinear(feature) && !rules.clamp)
    , m_centre(feature.fromAxis(0))
    , m_factor(1 / feature.scale)
{
    if (feature.isEmbedded) {
        Graph graph;
        const NameScope names{{"x", graph.variable()}, {"levels", graph.constant(feature.levelCount())}};
        m_tapes.push_back(graph.tape(parseInto(graph, "x == min(max(floor(x), 0), levels - 1) ? x + 1 : 0", names)));
    }
    if (feature.isCategory())
        return;
    if (rules.inFloat)
        fitToFloat();
    Graph graph;
    Graph::Node x = graph.variable();
    if (rules.clamp && feature.period == 0)
        x = graph.apply(Op::Min, graph.apply(Op::Max, x, graph.constant(low())), graph.constant(high()));
    const NameScope names{{"x", x},
                          {"u", graph.variable(0)},
                          {"v", graph.variable(1)},
                          {"centre", graph.constant(m_centre)},
                          {"factor", graph.constant(m_factor)},
                          {"scale", graph.constant(feature.scale)},
                          {"shift", graph.constant(m_shift)}};
    for (const std::string_view text : recipeOf(feature).neurons)
        m_tapes.push_back(graph.tape(parseInto(graph, text, names)));
    if (feature.flagsMissing)
        m_tapes.push_back(graph.tape(graph.constant(0)));
    m_tapes.push_back(graph.tape(parseInto(graph, recipeOf(feature).inverse, names)));
}

void Transform::fitToFloat()
{
    const Feature& number = *m_feature;
    checkFitsFloat(number);
    if (isTooFineForFloat(number) && number.isLog) {
        throw InputError(fmt::format("A float cannot tell the logarithms of {} apart. Train without its log scale, "
                                     "or export Python, which computes in double.",
                                     inQuotes(number.name)));
    }
    m_origin = isTooFineForFloat(number) ? roundOrigin(number) : 0;
    m_centre = static_cast<float>(m_centre - m_origin);
    // A constant column is its own centre, and the caller's float of it is rounded in the same way.
    const double shift = number.minimum < number.maximum || number.period > 0 ? number.toAxis(m_centre + m_origin) : 0;
    m_shift = std::abs(shift) > std::numeric_limits<float>::epsilon() ? shift : 0;
}

double Transform::high() const
{
    return m_feature->isCategory() ? m_feature->levelCount() - 1 : m_feature->maximum - m_origin;
}

double Transform::whenMissing(int neuron) const
{
    if (m_rules.missing == MissingInputs::Drop)
        return std::numeric_limits<double>::quiet_NaN();
    const bool isFlag =
        m_feature->isCategory() ? m_feature->levels[neuron].empty() : m_feature->flagsMissing && neuron > 0;
    return isFlag ? 1 : 0;
}

std::vector<Neuron> Transform::neurons() const
{
    std::vector<Neuron> list;
    for (int neuron = 0; neuron < m_feature->width(); ++neuron) {
        Graph graph;
        list.push_back({m_tapes.empty() ? graph.tape(graph.apply(Op::Equal, graph.variable(), graph.constant(neuron)))
                                        : m_tapes[neuron],
                        whenMissing(neuron)});
    }
    return list;
}

bool Transform::encodeAny(double value, float* neurons, std::size_t stride) const
{
    const bool isOneHot = m_tapes.empty();
    bool isUsable = true;
    for (int index = 0, width = m_feature->width(); index < width; ++index) {
        const double neuron = std::isnan(value) ? whenMissing(index)
                              : isOneHot        ? (value == index ? 1 : 0)
                                                : evaluateTape(m_tapes[index], m_tapes[index].value, value);
        isUsable &= isFiniteAsFloat(neuron);
        neurons[index * stride] = isUsable ? static_cast<float>(neuron) : 0;
    }
    return isUsable;
}

template <typename Number>
double Transform::decodeAny(const Number* neurons, std::size_t stride) const
{
    if (m_isLinear)
        return neurons[0] * m_feature->scale + m_centre;
    const int width = m_feature->width();
    if (!m_feature->isCategory())
        return evaluateTape(inverse(), inverse().value,
                            std::array<double, 2>{neurons[0], neurons[(width - 1) * stride]});
    if (m_feature->isEmbedded)
        return std::max<double>(neurons[0] - 1, 0);
    int largest = 0;
    for (int level = 1; level < width; ++level)
        largest = neurons[level * stride] > neurons[largest * stride] ? level : largest;
    return largest;
}

double Transform::decode(const float* row, std::size_t stride) const
{
    return decodeAny(row + m_firstNeuron * stride, stride);
}

double Transform::decode(const double* row) const
{
    return decodeAny(row + m_firstNeuron, 1);
}

std::vector<Transform> transformsOf(const std::vector<Feature>& features, TransformRules rules)
{
    std::vector<Transform> transforms;
    transforms.reserve(features.size());
    for (int firstNeuron = 0; const Feature& feature : features) {
        transforms.emplace_back(feature, rules, firstNeuron);
        firstNeuron += feature.width();
    }
    return transforms;
}

std::vector<std::string_view> neuronNamesOf(const Feature& number)
{
    return number.flagsMissing ? std::vector<std::string_view>{"", "missing"} : recipeOf(number).names;
}

bool isLinear(const Feature& feature)
{
    return !feature.isCategory() && !feature.flagsMissing && &recipeOf(feature) == &linearRecipe;
}

bool isTooFineForFloat(const Feature& number)
{
    // Times, where a float skips whole minutes, often hold a daily pattern that is far finer than their range.
    const double fewestFloats = largestMagnitude(number) > 1e9 && !number.isLog ? 1e5 : 1000;
    const double range = detailedRange(number);
    return range > 0 && range < fewestFloats * std::numeric_limits<float>::epsilon() * largestMagnitude(number);
}

void checkFitsFloat(const Feature& number)
{
    constexpr double reach = 1e37;
    const double smallest = number.isLog ? number.minimum : number.scale;
    if (largestMagnitude(number) > reach || smallest < 1 / reach) {
        throw InputError(fmt::format("{} runs from {:.3g} to {:.3g}, which a float cannot hold. Change its unit and "
                                     "train again, or export Python, which computes in double.",
                                     inQuotes(number.name), number.minimum, number.maximum));
    }
}

} // namespace lehr
