#include "core/optimise/wishes.h"

#include "core/data/text.h"
#include "core/optimise/input_space.h"
#include "core/settings/number_text.h"

#include <fmt/format.h>

#include <cmath>

namespace lehr {
namespace {

Wish wishFor(const Encoding& encoding, Wish::Kind kind, std::string_view text, double value = 0)
{
    const std::string_view name = trimmed(text);
    const std::vector<std::string> labels = outputLabels(encoding);
    const bool hasClasses = encoding.task == Task::Classification;
    const std::vector<std::string>& levels = encoding.targets.front().levels;
    std::size_t output = std::ranges::find(labels, name) - labels.begin();
    if (output == labels.size())
        output = hasClasses ? std::ranges::find(levels, name) - levels.begin()
                            : findFeature(encoding.targets, name).value_or(output);
    if (output == labels.size())
        throw InputError(
            fmt::format("The model does not predict {}. It predicts {}.", inQuotes(name), quotedList(labels)));
    return {kind, output, labels[output], hasClasses ? Feature{.maximum = 1} : encoding.targets[output], value};
}

Wish requirementOf(const Encoding& encoding, const std::string& entry)
{
    constexpr std::string_view form = "a target and its limit, such as 'stress<=250' or 'yield>=0.9'";
    const std::size_t sign = entry.find_last_of("<>");
    if (sign == std::string::npos)
        rejectText("--require", entry, form);
    return wishFor(encoding, entry[sign] == '<' ? Wish::Kind::AtMost : Wish::Kind::AtLeast, entry.substr(0, sign),
                   finiteNumber(entry.substr(entry[sign + 1] == '=' ? sign + 2 : sign + 1), "--require", entry, form));
}

} // namespace

double Wish::excess(double predicted) const
{
    if (target.isLog)
        return std::log(predicted / std::max(value, 1e-3 * target.minimum));
    return target.difference(predicted, value)
           / (target.maximum > target.minimum ? (target.maximum - target.minimum) / 4 : 1);
}

double Wish::cost(std::span<const double> predicted) const
{
    const double above = excess(predicted[output]);
    return kind == Kind::Aim ? std::abs(above) : kind == Kind::Minimise || kind == Kind::AtMost ? above : -above;
}

Wishes::Wishes(const Encoding& encoding, const SearchRequest& request)
{
    for (const std::string& name : request.minimised)
        goals.push_back(wishFor(encoding, Wish::Kind::Minimise, name));
    for (const std::string& name : request.maximised)
        goals.push_back(wishFor(encoding, Wish::Kind::Maximise, name));
    for (Wish& goal : goals)
        goal.value = goal.target.period > 0 ? goal.target.offset + goal.target.period / 2 : goal.target.minimum;
    for (const std::string& entry : request.aims) {
        constexpr std::string_view form = "a target and its value, such as gain=2.5";
        const std::size_t sign = entry.rfind('=');
        if (sign == std::string::npos)
            rejectText("--aim", entry, form);
        goals.push_back(wishFor(encoding, Wish::Kind::Aim, entry.substr(0, sign),
                                finiteNumber(entry.substr(sign + 1), "--aim", entry, form)));
    }
    if (goals.size() > 2)
        throw InputError(
            fmt::format("There are {} goals; there may be at most two. Make the others requirements.", goals.size()));
    for (const std::string& entry : request.requirements)
        requirements.push_back(requirementOf(encoding, entry));
}

double Wishes::shortfall(std::span<const double> predicted, double margin) const
{
    double sum = 0;
    for (const Wish& requirement : requirements)
        sum += std::max(requirement.cost(predicted) + margin, 0.0);
    return sum;
}

std::vector<std::string> outputLabels(const Encoding& encoding)
{
    std::vector<std::string> labels = encoding.predictionNames();
    for (std::size_t level = 0; encoding.task == Task::Classification && level < labels.size(); ++level)
        labels[level].insert(0, encoding.targets.front().name + ':');
    return labels;
}

} // namespace lehr
