#include "core/model/headline.h"

#include "core/data/column_units.h"
#include "core/data/text.h"
#include "core/model/intervals.h"

#include <fmt/ranges.h>

#include <cmath>

namespace lehr {
namespace {

constexpr std::size_t mostNamedTargets = 2;

std::string roundedError(double error)
{
    if (!std::isfinite(error))
        return "an infinite amount";
    return error >= 999.5 && error < 1e9 ? fmt::format("{:.0f}", error) : fmt::format("{:.3g}", error);
}

} // namespace

std::string errorsInWords(const Metrics& metrics, const Encoding& encoding, Loss loss, bool namesTargets)
{
    if (encoding.task == Task::Classification)
        return fmt::format("{:.1f}%", 100 * metrics.accuracy);
    const auto sizeOf = [loss](const Errors& errors) {
        return roundedError(loss == Loss::Max ? errors.maxError : errors.rmse);
    };
    if (metrics.targets.size() > mostNamedTargets)
        return sizeOf(metrics.overall)
               + (namesTargets ? fmt::format(" over all {} targets", metrics.targets.size()) : "");
    std::vector<std::string> parts;
    for (std::size_t index = 0; index < std::min(metrics.targets.size(), encoding.targets.size()); ++index) {
        const Feature& target = encoding.targets[index];
        const std::string unit = target.isTime ? "s" : unitOf(target);
        parts.push_back(sizeOf(metrics.targets[index]) + (unit.empty() ? "" : ' ' + unit)
                        + (namesTargets ? " in " + inQuotes(target.name) : ""));
    }
    return fmt::format("{}", fmt::join(parts, " and "));
}

std::string exclusionsInWords(const Scores& scores)
{
    return scores.excludedRows == 0 ? ""
                                    : fmt::format("{} {} excluded.", counted(scores.excludedRows, "row"),
                                                  scores.excludedRows == 1 ? "was" : "were");
}

std::string baselinesInWords(const Baselines& baselines, const Encoding& encoding, Loss loss)
{
    if (baselines.linear.judged().rows == 0)
        return {};
    const bool hasClasses = encoding.task == Task::Classification;
    const char* const guess = baselines.persistence
                                  ? (hasClasses ? "repeating the last class" : "repeating the last value")
                                  : (hasClasses ? "always guessing the commonest class" : "always guessing the mean");
    return fmt::format(
        fmt::runtime(hasClasses ? "A linear model gets {} right, and {} {}."
                                : "A linear model is off by {}, and {} is off by {}."),
        errorsInWords(baselines.linear.judged(), encoding, loss, false), guess,
        errorsInWords(baselines.persistence.value_or(baselines.constant).judged(), encoding, loss, false));
}

Headline headlineOf(const Scores& scores, const Baselines& baselines, const Encoding& encoding, Loss loss)
{
    const std::string rows =
        scores.heldOut ? counted(scores.heldOut->rows, "row") + " that it never saw" : "the rows that it learnt from";
    const char* const claim = encoding.task == Task::Classification ? "gets {} right"
                              : loss == Loss::Max                   ? "is at worst off by {}"
                                                                    : "is typically off by {} (RMSE)";
    Headline headline{
        fmt::format("On {}, the model {}{}.{}", rows,
                    fmt::format(fmt::runtime(claim), errorsInWords(scores.judged(), encoding, loss, true)),
                    encoding.lookback ? fmt::format(", {} ahead", counted(encoding.lookback.horizon, "row")) : "",
                    scores.excludedRows > 0 ? ' ' + exclusionsInWords(scores) : ""),
        baselinesInWords(baselines, encoding, loss)};
    if (!scores.heldOut)
        headline.comparison += " No rows were held out, so it may do worse on new ones.";
    return headline;
}

std::string freeRunInWords(const Run& run)
{
    if (!run.summary.freeRun)
        return {};
    const auto& [model, linear] = *run.summary.freeRun;
    const Encoding& encoding = run.model.encoding;
    return fmt::format("Fed its own predictions for {}, it {} {}; a linear model, {}.", counted(model.rows, "row"),
                       encoding.task == Task::Classification ? "has an accuracy of" : "is off by",
                       errorsInWords(model, encoding, Loss::Mse, false),
                       errorsInWords(linear, encoding, Loss::Mse, false));
}

std::string coverageInWords(const Metrics& metrics, const Encoding& encoding)
{
    if (metrics.coverage.empty())
        return {};
    const auto [least, most] = std::ranges::minmax(metrics.coverage);
    return fmt::format(
        "The {:.0f}% {} for {:.0f}%{} of the {}.", 100 * usualProbability,
        encoding.task == Task::Classification ? "sets hold the true class" : "intervals hold the true value",
        100 * least, most - least >= 0.01 ? fmt::format(" to {:.0f}%", 100 * most) : "", counted(metrics.rows, "row"));
}

} // namespace lehr
