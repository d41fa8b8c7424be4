#include "core/model/verdict.h"

#include "core/data/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

std::string_view judgedRowsName(const Run& run)
{
    return run.summary.scores.heldOut ? "held-out" : "training";
}

/// By less than this, a network beats a constant through luck alone.
bool beatsConstant(const Errors& network, const Errors& constant)
{
    constexpr double leastGain = 0.02;
    return network.rmse < (1 - leastGain) * constant.rmse;
}

Warning neverPredicted(const std::vector<std::string>& classes, std::string_view where)
{
    const bool isOne = classes.size() == 1;
    return {"never-predicted", fmt::format("The {} {} {} never predicted{}.", isOne ? "class" : "classes",
                                           quotedList(classes), isOne ? "is" : "are", where)};
}

/// The names of the targets, or of the classes, whose index passes a test.
template <typename Test>
std::vector<std::string> namesWhere(const Metrics& metrics, const Encoding& encoding, Test test)
{
    std::vector<std::string> names;
    const std::vector<std::string>& levels = encoding.targets.front().levels;
    const std::size_t count = levels.empty() ? std::min(metrics.targets.size(), encoding.targets.size())
                                             : std::min(metrics.classes.size(), levels.size());
    for (std::size_t index = 0; index < count; ++index) {
        if (test(index))
            names.push_back(levels.empty() ? encoding.targets[index].name : levels[index]);
    }
    return names;
}

std::string notFiniteWarning(const Metrics& metrics, const Encoding& encoding)
{
    if (encoding.task == Task::Classification) {
        std::size_t rows = metrics.classes.empty() ? 0 : metrics.rows;
        for (const ClassCounts& counts : metrics.classes)
            rows -= counts.predicted;
        return rows == 0 ? "" : fmt::format("The network's output is not finite for {}.", counted(rows, "row"));
    }
    const auto names =
        namesWhere(metrics, encoding, [&](std::size_t index) { return !std::isfinite(metrics.targets[index].rmse); });
    return names.empty() ? ""
                         : fmt::format("The error on {} is not finite: for some rows the network overflows or is "
                                       "undefined. Try another activation.",
                                       quotedList(names));
}

std::string constantWarning(const Run& run)
{
    const Metrics& network = run.summary.scores.judged();
    const Metrics& constant = run.summary.baselines.constant.judged();
    std::string what;
    if (run.model.encoding.task == Task::Classification) {
        what = network.accuracy <= constant.accuracy ? "commonest class" : "";
    } else if (constant.targets.size() == network.targets.size()) {
        const auto names = namesWhere(network, run.model.encoding, [&](std::size_t index) {
            return !beatsConstant(network.targets[index], constant.targets[index]) && constant.targets[index].rmse > 0
                   && std::isfinite(network.targets[index].rmse);
        });
        what = names.empty() ? "" : "mean of " + quotedList(names);
    }
    return what.empty() ? ""
                        : fmt::format("On the {} rows the network is no better than always predicting the {}.",
                                      judgedRowsName(run), what);
}

std::string persistenceWarning(const Run& run)
{
    if (!run.summary.baselines.persistence)
        return {};
    const Metrics& network = run.summary.scores.judged();
    const Metrics& last = run.summary.baselines.persistence->judged();
    const double luck = std::max(0.02, 0.6 / std::sqrt(static_cast<double>(network.rows)));
    const auto names = namesWhere(network, run.model.encoding, [&](std::size_t index) {
        return index < last.targets.size() && network.targets[index].rmse >= (1 - luck) * last.targets[index].rmse;
    });
    if (network.targets.empty() ? network.accuracy > last.accuracy : names.empty())
        return {};
    return fmt::format("On the {} rows the network is no better than repeating the last value of {}.",
                       judgedRowsName(run),
                       quotedList(names.empty() ? featureNames(run.model.encoding.targets) : names));
}

std::string driftWarning(const Run& run)
{
    const std::optional<FreeRunScores>& scores = run.summary.freeRun;
    if (!scores || scores->model.targets.empty() || scores->model.overall.rmse <= 1.1 * scores->linear.overall.rmse)
        return {};
    return "Fed its own predictions, the network drifts further than a linear model does. Training on the free run may "
           "mend that.";
}

bool linearModelDoesAsWell(const Run& run)
{
    const Metrics& network = run.summary.scores.judged();
    const Metrics& linear = run.summary.baselines.linear.judged();
    const auto isNoBetter = [](const Errors& own, const Errors& other) { return own.rmse >= other.rmse; };
    return run.model.lead().topology.layers.size() > 1
           && (network.targets.empty() ? network.accuracy <= linear.accuracy
                                       : std::ranges::equal(network.targets, linear.targets, isNoBetter));
}

bool hasNoText(const Warning& warning)
{
    return warning.text.empty();
}

} // namespace

Warnings metricWarnings(const Metrics& metrics, const Encoding& encoding)
{
    Warnings warnings{{"not-finite", notFiniteWarning(metrics, encoding)}};
    const auto missed = namesWhere(metrics, encoding, [&](std::size_t index) {
        return !metrics.classes.empty() && metrics.classes[index].rows > 0 && metrics.classes[index].predicted == 0;
    });
    if (encoding.task == Task::Classification && !missed.empty())
        warnings.push_back(neverPredicted(missed, " for these rows"));
    std::erase_if(warnings, hasNoText);
    return warnings;
}

Warnings scoreWarnings(const Run& run)
{
    const Scores& scores = run.summary.scores;
    const Encoding& encoding = run.model.encoding;
    Warnings warnings{{"not-finite", notFiniteWarning(scores.judged(), encoding)},
                      {"no-better-than-constant", constantWarning(run)},
                      {"no-better-than-persistence", persistenceWarning(run)}};
    if (warnings.front().text.empty())
        warnings.front().text = notFiniteWarning(scores.training, encoding);
    const std::vector<ClassCounts>& judged = scores.judged().classes;
    if (encoding.task == Task::Classification && judged.size() == scores.training.classes.size()) {
        for (const bool inTraining : {false, true}) {
            const auto names = namesWhere(scores.judged(), encoding, [&](std::size_t level) {
                return judged[level].predicted == 0 && (scores.training.classes[level].predicted > 0) == inTraining
                       && (!inTraining || judged[level].rows > 0);
            });
            if (names.empty())
                continue;
            warnings.push_back(neverPredicted(names, inTraining ? " for a held-out row" : ""));
            if (!run.data.balancesClasses)
                warnings.back().remedy = {"To make rare classes count more", "balance-classes", ""};
        }
    }
    std::erase_if(warnings, hasNoText);
    if (warnings.empty() && linearModelDoesAsWell(run)) {
        warnings.push_back(
            {"no-better-than-linear",
             fmt::format("On the {} rows the network is no better than a linear model.", judgedRowsName(run)),
             {},
             Remedy{"To train that simpler model", "hidden", "none"}});
    }
    if (const std::string drift = driftWarning(run); warnings.empty() && !drift.empty())
        warnings.push_back({"drifts", drift});
    return warnings;
}

Warnings warningsOf(const Run& run)
{
    Warnings warnings = scoreWarnings(run);
    addWarnings(warnings, run.summary.warnings);
    return warnings;
}

bool hasTrained(const Run& run)
{
    const bool hasEnergy = !run.history.empty() && std::isfinite(run.history.back().energy);
    // A round of backpropagation is a whole epoch, and part of one counts.
    return run.summary.outcome != Outcome::Stopped || run.wasTrainedOn
           || (hasEnergy && (run.summary.rounds > 0 || isBackpropagation(run.options.trainer)));
}

bool hasFailed(const Run& run)
{
    return run.summary.outcome == Outcome::Diverged || std::isinf(run.summary.scores.training.overall.rmse);
}

} // namespace lehr
