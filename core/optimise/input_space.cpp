#include "core/optimise/input_space.h"

#include "core/data/levels.h"
#include "core/data/text.h"
#include "core/settings/number_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace lehr {

std::optional<std::size_t> findFeature(const std::vector<Feature>& features, std::string_view name)
{
    auto found = std::ranges::find(features, name, &Feature::name);
    if (found == features.end())
        found = std::ranges::find(features, matchKey(name), [](const Feature& each) { return matchKey(each.name); });
    if (found == features.end())
        found = std::ranges::find(features, name, [](const Feature& each) { return std::to_string(each.column + 1); });
    return found == features.end() ? std::nullopt : std::optional<std::size_t>(found - features.begin());
}

double finiteNumber(std::string_view part, std::string_view option, std::string_view text, std::string_view form)
{
    const auto number = numberInText<double>(trimmed(part), option, text, form);
    if (!std::isfinite(number))
        rejectText(option, text, form);
    return number;
}

InputSpace::InputSpace(const Model& model, const SearchRequest& request)
    : m_model(model)
{
    for (const Feature& input : model.encoding.inputs) {
        m_spans.push_back(input.isCategory()
                              ? Span{input.levels.size() > 1 && input.levels.front().empty() ? 1.0 : 0.0,
                                     input.levelCount() - 1.0, true}
                              : Span{input.minimum, input.maximum, model.domain->inputs[m_spans.size()].isWhole});
    }
    for (const std::string& name : request.fractional)
        m_spans[inputNamed(name)].isWhole = model.encoding.inputs[inputNamed(name)].isCategory();
    for (const std::string& entry : request.ranges)
        narrow(entry);
    for (const std::string& entry : request.fixed)
        fix(entry);
    for (std::size_t input = 0; input < m_spans.size(); ++input) {
        if (m_spans[input].low < m_spans[input].high)
            m_free.push_back(input);
    }
}

std::size_t InputSpace::inputNamed(std::string_view name) const
{
    const std::vector<Feature>& inputs = m_model.encoding.inputs;
    if (const auto input = findFeature(inputs, name))
        return *input;
    throw InputError(
        fmt::format("The model has no input {}. Its inputs are {}.", inQuotes(name), quotedList(featureNames(inputs))));
}

std::pair<std::size_t, std::string> InputSpace::splitEntry(const std::string& entry, std::string_view option,
                                                           std::string_view form) const
{
    const std::size_t first = entry.find('=');
    if (first == std::string::npos)
        rejectText(option, entry, form);
    for (std::size_t sign = first; sign != std::string::npos; sign = entry.find('=', sign + 1)) {
        if (const auto input = findFeature(m_model.encoding.inputs, entry.substr(0, sign)))
            return {*input, entry.substr(sign + 1)};
    }
    return {inputNamed(entry.substr(0, first)), {}};
}

void InputSpace::fix(const std::string& entry)
{
    constexpr std::string_view form = "an input and its value, such as speed=40";
    const auto [index, text] = splitEntry(entry, "--fix", form);
    const Feature& input = m_model.encoding.inputs[index];
    const double value = input.isCategory() ? LevelFinder(input.levels).find(text).value_or(-1)
                                            : finiteNumber(text, "--fix", entry, form);
    if (input.isCategory() && value < 0)
        throw InputError(fmt::format("{} has no category {}. It has {}.", inQuotes(input.name), inQuotes(text),
                                     quotedList(input.levels)));
    if (input.isLog && value <= 0)
        rejectText("--fix", entry, "above 0, since that input has a log scale");
    m_spans[index] = {value, value};
}

void InputSpace::narrow(const std::string& entry)
{
    constexpr std::string_view form = "an input and its range, such as speed=20:60";
    const auto [index, text] = splitEntry(entry, "--range", form);
    const Feature& input = m_model.encoding.inputs[index];
    if (input.isCategory())
        throw InputError(
            fmt::format("{} holds categories, so it has no range. To choose one, fix it.", inQuotes(input.name)));
    const std::size_t colon = text.find(':');
    if (colon == std::string::npos)
        rejectText("--range", entry, form);
    Span& span = m_spans[index];
    span.low = finiteNumber(text.substr(0, colon), "--range", entry, form);
    span.high = finiteNumber(text.substr(colon + 1), "--range", entry, form);
    if (span.low > span.high)
        throw InputError(fmt::format("The range of {} is empty: it starts at {} and ends at {}.", inQuotes(input.name),
                                     span.low, span.high));
    if (input.isLog && span.low <= 0)
        rejectText("--range", entry, "above 0, since that input has a log scale");
    if (!span.isWhole || span.low == span.high)
        return;
    span = {std::ceil(span.low), std::floor(span.high), true};
    if (span.low > span.high)
        throw InputError(fmt::format("The range of {0} holds no whole number, and the table has only whole ones there. "
                                     "To allow fractions, set --fractional {1}.",
                                     inQuotes(input.name), input.name));
}

InputValues InputSpace::rowAt(std::span<const double> point) const
{
    InputValues row(m_spans.size());
    std::ranges::transform(m_spans, row.begin(), &Span::low);
    for (std::size_t axis = 0; axis < m_free.size(); ++axis) {
        const Feature& input = m_model.encoding.inputs[m_free[axis]];
        const auto [low, high, isWhole] = m_spans[m_free[axis]];
        const double end = isWhole ? high + 1 : high;
        const double value = input.isLog ? low * std::pow(end / low, point[axis]) : std::lerp(low, end, point[axis]);
        row[m_free[axis]] = std::clamp(isWhole ? std::floor(value) : input.rounded(value, 7), low, high);
    }
    return row;
}

std::vector<double> InputSpace::pointOf(const InputValues& row) const
{
    std::vector<double> point;
    for (const std::size_t input : m_free) {
        const auto [low, high, isWhole] = m_spans[input];
        const double end = isWhole ? high + 1 : high;
        const double value = std::clamp(std::isnan(row[input]) ? low : row[input], low, high) + (isWhole ? 0.5 : 0);
        point.push_back(m_model.encoding.inputs[input].isLog ? std::log(value / low) / std::log(end / low)
                                                             : (value - low) / (end - low));
    }
    return point;
}

double InputSpace::strangeness(InputValues row) const
{
    for (std::size_t index = 0; const Feature& input : m_model.encoding.inputs) {
        if (double& value = row[index++]; !input.isCategory() && !input.covers(value))
            value = std::clamp(value, input.minimum, input.maximum);
    }
    return m_model.domain->strangeness(m_model.encoding, row);
}

Warnings InputSpace::notes() const
{
    std::vector<std::string> names;
    for (const std::size_t index : m_free) {
        // Among a thousand whole numbers, a fraction would make no difference.
        if (const Span& span = m_spans[index];
            span.isWhole && span.high - span.low < 1000 && !m_model.encoding.inputs[index].isCategory())
            names.push_back(m_model.encoding.inputs[index].name);
    }
    if (names.empty())
        return {};
    return {{"whole-numbers", fmt::format("Only whole numbers were tried for {}, as in the table.", quotedList(names)),
             names, Remedy{"To allow fractions", "fractional", names.front()}}};
}

} // namespace lehr
