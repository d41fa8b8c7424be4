#include "app/cli/report.h"

#include "core/data/text.h"
#include "core/model/headline.h"
#include "core/model/names.h"
#include "core/model/verdict.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace lehr::cli {
namespace {

std::string percentCell(double share)
{
    return std::isfinite(share) ? fmt::format("{:.2f}%", 100 * share) : "-";
}

std::string classesText(const std::vector<LabelledMetrics>& lines, const std::vector<LabelledMetrics>& baselines,
                        const Feature& target)
{
    TextTable overall{{"", "Rows", "Accuracy", "Wrong", "Log loss"}};
    for (const auto* list : {&lines, &baselines}) {
        for (const auto& [label, metrics] : *list) {
            overall.push_back({label, std::to_string(metrics.rows), percentCell(metrics.accuracy),
                               fmt::format("{:.0f}", (1 - metrics.accuracy) * static_cast<double>(metrics.rows)),
                               numberCell(metrics.logLoss)});
        }
    }
    const auto hasClasses = [&](const LabelledMetrics& line) {
        return line.metrics.classes.size() == target.levels.size();
    };
    if (!std::ranges::all_of(lines, hasClasses))
        return aligned(overall);

    TextTable classes{{"Class", "All rows"}};
    for (const LabelledMetrics& line : lines)
        classes.front().insert(classes.front().end(), {line.label + ": rows", "Recall", "Precision"});
    for (std::size_t level = 0; level < target.levels.size(); ++level) {
        std::vector<std::string>& cells = classes.emplace_back(std::vector<std::string>{target.levels[level], ""});
        std::size_t rows = 0;
        for (const LabelledMetrics& line : lines) {
            const ClassCounts& counts = line.metrics.classes[level];
            rows += counts.rows;
            cells.insert(cells.end(),
                         {std::to_string(counts.rows), percentCell(counts.recall()), percentCell(counts.precision())});
        }
        cells[1] = std::to_string(rows);
    }
    return aligned(overall) + '\n' + aligned(classes);
}

std::string errorsText(std::vector<LabelledMetrics> lines, const std::vector<LabelledMetrics>& baselines,
                       const Encoding& encoding, Loss loss)
{
    std::ranges::copy(baselines, std::back_inserter(lines));
    TextTable table{{"", "Rows", "RMSE", "MAE", "Worst", "R2"}};
    const std::size_t targets = encoding.targets.size();
    for (std::size_t target = 0; target < targets + (targets > 1 ? 1 : 0); ++target) {
        if (targets > 1)
            table.push_back({target < targets ? encoding.targets[target].name : "All targets pooled"});
        for (const auto& [label, metrics] : lines) {
            const Errors& errors = target < metrics.targets.size() ? metrics.targets[target] : metrics.overall;
            table.push_back({(targets > 1 ? "  " : "") + label, std::to_string(metrics.rows), numberCell(errors.rmse),
                             numberCell(errors.mae), numberCell(errors.maxError), numberCell(errors.r2)});
        }
    }
    for (std::vector<std::string>& cells : table) {
        if (loss == Loss::Max && cells.size() > 1)
            std::rotate(cells.begin() + 2, cells.begin() + 4, cells.begin() + 5);
    }
    return aligned(table);
}

std::string scoresText(const TrainingSummary& summary, const Encoding& encoding)
{
    std::vector<LabelledMetrics> lines{{"Training", summary.scores.training}};

    if (summary.scores.heldOut)
        lines.push_back({"Held out", *summary.scores.heldOut});
    const auto baseline = [](std::string_view name, const Scores& scores) {
        return LabelledMetrics{fmt::format("{}, {}", name, scores.heldOut ? "held out" : "training"), scores.judged()};
    };
    std::vector others{baseline("Linear model", summary.baselines.linear),
                       baseline("Constant", summary.baselines.constant)};
    if (summary.baselines.persistence)
        others.insert(others.begin() + 1, baseline("Last value", *summary.baselines.persistence));
    if (summary.validation)
        others.insert(others.begin(), {"Validation", *summary.validation});
    return metricsText(lines, encoding, summary.loss, others);
}

std::string epochsText(const Run& run)
{
    constexpr std::size_t mostLines = 30;
    const std::vector<HistoryPoint> ends = epochEnds(run);
    const std::size_t stride = (ends.size() + mostLines - 1) / mostLines;
    const bool hasClasses = run.model.encoding.task == Task::Classification;
    TextTable table{{"Epoch", "Seconds", "Loss", hasClasses ? "Accuracy" : ""}};
    for (std::size_t index = 0; index < ends.size(); ++index) {
        const HistoryPoint& end = ends[index];
        if ((ends.size() - 1 - index) % stride == 0) {
            table.push_back({std::to_string(end.round), fmt::format("{:.3f}", end.seconds), numberCell(end.spreadLow),
                             std::isfinite(end.accuracy) ? fmt::format("{:.2f}%", 100 * end.accuracy) : ""});
        }
    }
    return ends.empty() ? "" : aligned(table) + '\n';
}

} // namespace

std::string metricsText(const std::vector<LabelledMetrics>& lines, const Encoding& encoding, Loss loss,
                        const std::vector<LabelledMetrics>& baselines)
{
    const std::string coverage = coverageInWords(lines.back().metrics, encoding);
    return (encoding.task == Task::Classification ? classesText(lines, baselines, encoding.targets.front())
                                                  : errorsText(lines, baselines, encoding, loss))
           + (coverage.empty() ? "" : '\n' + coverage + '\n');
}

std::string briefScore(const Run& run)
{
    const Metrics& metrics = run.summary.scores.judged();
    const std::string_view rows = run.summary.scores.heldOut ? "held-out" : "training";
    const std::size_t count = run.summary.scores.excludedRows;
    const std::string excluded = count > 0 ? fmt::format(", {} excluded", counted(count, "row")) : "";
    if (run.model.encoding.task == Task::Classification)
        return fmt::format("{} accuracy {}", rows, percentCell(metrics.accuracy)) + excluded;
    const bool isWorst = run.summary.loss == Loss::Max;
    return fmt::format("{} {} {}{}", rows, isWorst ? "worst error" : "RMSE",
                       numberCell(isWorst ? metrics.overall.maxError : metrics.overall.rmse),
                       metrics.targets.size() > 1 ? ", all targets pooled" : "")
           + excluded;
}

std::string networkText(const Encoding& encoding, const Topology* network)
{
    const auto list = [](const std::vector<std::string>& texts) { return fmt::format("{}", fmt::join(texts, ", ")); };
    TextTable table{
        {"Task", std::string(nameOf(encoding.task))},
        {encoding.targets.size() == 1 ? "Target" : "Targets", list(featureNames(encoding.targets))},
        {"Inputs", encoding.inputs.size() == encoding.image.pixels()
                       ? fmt::format("images of {} × {} pixels", encoding.image.width, encoding.image.height)
                   : encoding.lookback ? fmt::format("{} of {}", counted(encoding.lookback.lags, "earlier row"),
                                                     list(featureNames(encoding.lookback.sources)))
                                       : list(featureNames(encoding.inputs))},
        {"Network", network ? fmt::format("{}, {}", network->shape(), counted(network->weightCount(), "weight"))
                            : "automatic: Lehr tries several designs"}};
    if (!network)
        return aligned(table);
    const Topology& topology = *network;
    if (std::vector<std::string> activations = hiddenActivations(topology); !activations.empty()) {
        if (std::ranges::count(activations, activations.front()) == std::ssize(activations))
            activations.resize(1);
        table.push_back({"Activation", list(activations)});
    }
    if (const Expression& output = topology.layers.back().activation; topology.softmax || !output.isIdentity())
        table.push_back({"Output", topology.softmax ? "softmax" : output.text()});
    return aligned(table);
}

std::string runText(const Run& run)
{
    const TrainingSummary& summary = run.summary;
    TextTable table{{"Outcome", fmt::format("{} after {:.3g} s and {}", nameOf(summary.outcome), summary.seconds,
                                            counted(summary.rounds, "round"))},
                    {"Method", summary.method},
                    {"Loss", fmt::format("{}, weight decay {:g}", nameOf(summary.loss), summary.weightDecay)}};
    if (!summary.recipe.empty())
        table.push_back({"Design", summary.recipe});
    for (const auto& [layer, name, value] : learnedValues(run.model))
        table.push_back({"Learned", fmt::format("{} = {:.4g} in hidden layer {}{}", name, value, layer + 1,
                                                run.model.networkCount() > 1 ? " of the first network" : "")});
    if (run.model.networkCount() > 1)
        table.push_back({"Model", fmt::format("{} in {}", counted(run.model.weightCount(), "weight"),
                                              counted(run.model.networkCount(), "network"))});
    for (const DeviceShare& device : summary.devices) {
        table.push_back(
            {"Device " + device.id, fmt::format("{:.0f}% of the work, {}{}{}", 100 * device.share, device.name,
                                                device.note.empty() ? "" : ". ", device.note)});
    }
    const Headline headline = headlineOf(summary.scores, summary.baselines, run.model.encoding, summary.loss);
    return fmt::format("{}{}\n{}\n{}\n{}\n", epochsText(run), aligned(table), scoresText(summary, run.model.encoding),
                       headline.result, headline.comparison + (summary.freeRun ? '\n' + freeRunInWords(run) : ""));
}

} // namespace lehr::cli
