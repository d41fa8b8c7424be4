#include "core/study/plan_study.h"

#include "core/data/text.h"
#include "core/expr/family.h"
#include "core/model/names.h"
#include "core/settings/setting_checks.h"
#include "core/study/inference_cost.h"
#include "core/study/study_split.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace lehr {
namespace {

/// Left to the trainer, it would follow the device, and an entry could win by where it ran.
constexpr int studyPopulation = 16;

StudySettings withOneBudget(StudySettings settings)
{
    if (settings.seconds)
        settings.rounds.reset();
    if (settings.seconds || settings.rounds) {
        settings.steps.reset();
    } else if (settings.subject == Subject::Trainers) {
        if (settings.steps)
            throw InputError("A step means something different to each trainer. Give trainers equal time.");
        settings.seconds = defaultStudySeconds;
    } else if (settings.steps = settings.steps.value_or(defaultStudySteps); *settings.steps < 1) {
        throw InputError(fmt::format("The number of steps is {}; it must be at least 1.", *settings.steps));
    }
    return settings;
}

/// The largest divisor that leaves enough rounds to cool in, so that the rounds add up to exactly the steps.
int stepsPerStudyRound(std::int64_t steps)
{
    auto count = static_cast<int>(std::clamp<std::int64_t>(steps / 50, 1, 400));
    while (steps % count != 0)
        --count;
    return count;
}

void applyBudget(TrainingOptions& options, const StudySettings& settings, const Dataset& dataset)
{
    options.stopError.reset();
    options.reheats.reset();
    options.stepsPerRound.reset();
    options.seconds = settings.seconds;
    options.rounds = settings.steps ? settings.steps : settings.rounds;
    if (settings.steps && isBackpropagation(options.trainer)) { // Whose rounds are whole epochs.
        const double rows = (1 - validationShare) * static_cast<double>(dataset.training.rowCount());
        const double stepsPerEpoch = std::ceil(rows / std::max(options.batch, 1));
        options.rounds = std::llround(std::ceil(static_cast<double>(*settings.steps) / stepsPerEpoch));
    }
    if (options.trainer != Trainer::Anneal)
        return;
    if (!settings.seconds)
        options.population = options.population.value_or(studyPopulation);
    if (settings.steps) {
        options.stepsPerRound = stepsPerStudyRound(*settings.steps);
        options.rounds = *settings.steps / *options.stepsPerRound;
    }
}

} // namespace

std::vector<int> parseWidths(std::string_view text)
{
    std::vector<int> widths;
    if (text == "none")
        return widths;
    for (std::size_t begin = 0; begin <= text.size();) {
        const std::size_t end = std::min(text.find_first_of(",:", begin), text.size());
        const std::string_view part = trimmed(text.substr(begin, end - begin));
        int& width = widths.emplace_back();
        const char* const stop = std::from_chars(part.data(), part.data() + part.size(), width).ptr;
        if (stop != part.data() + part.size() || width < 1 || width > maximumLayerWidth) {
            throw InputError(fmt::format("The hidden layers are {}; they must be widths from 1 to {}, such as "
                                         "10,20,10, or none.",
                                         inQuotes(text), maximumLayerWidth));
        }
        begin = end + 1;
    }
    return widths;
}

std::vector<std::string> originalActivations()
{
    return {"sin(x)", "tanh(x)", "x/(1.0f + exp(-x))", "exp(-x*x)", "4.0f*tanh(x)", "exp(x)", "x*exp(x)"};
}

std::vector<std::string> parseEntries(Subject subject, std::string_view text)
{
    if (subject == Subject::Activations)
        return expandFamily(text);
    if (subject == Subject::Trainers)
        return {std::string(nameOf(parseName<Trainer>(trimmed(text), "The trainer")))};
    const std::vector<int> widths = parseWidths(trimmed(text));
    return {widths.empty() ? "none" : fmt::format("{}", fmt::join(widths, ","))};
}

void addEntries(StudySettings& settings, std::string_view text)
{
    std::vector<std::string> entries = settings.entries();
    for (std::string& entry : parseEntries(settings.subject, text)) {
        if (std::ranges::count(entries, entry) == 0)
            entries.push_back(std::move(entry));
    }
    if (entries.size() > maximumEntries)
        throw InputError(fmt::format("That makes {} entries; there may be {}.", entries.size(), maximumEntries));
    settings.entries() = std::move(entries);
}

StudyEntry planEntry(const Project& project, const Dataset& dataset, const StudySettings& settings,
                     const std::string& name)
{
    StudyEntry entry{.name = name, .design = project.design, .options = project.options};
    std::vector<std::string>& activations = entry.design.activations;
    if (!entry.design.hidden)
        entry.design.hidden = suggestHiddenLayers(dataset);
    if (settings.subject == Subject::Activations) {
        if (entry.design.hidden->empty())
            throw InputError("The network has no hidden layer for the activations to work in. Add one.");
        activations = {name};
    } else if (settings.subject == Subject::Topologies) {
        entry.design.hidden = parseWidths(name);
        activations.resize(std::min<std::size_t>(activations.size(), 1));
    } else {
        entry.options.trainer = parseName<Trainer>(name, "The trainer");
    }
    applyBudget(entry.options, settings, dataset);
    validate(entry.options);
    entry.cost = inferenceCost(makeTopology(entry.design, dataset), entry.options);
    return entry;
}

Study planStudy(const Project& project, const Dataset& dataset)
{
    Study study{.settings = withOneBudget(project.study),
                .data = project.data,
                .task = dataset.encoding.task,
                .targetCount = static_cast<int>(dataset.encoding.targets.size())};
    const StudySettings& settings = study.settings;
    if (settings.seeds < 1 || settings.seeds > maximumSeeds)
        throw InputError(fmt::format("There are {} seeds; there must be from 1 to {}.", settings.seeds, maximumSeeds));
    study.settings.tolerance.reset();
    study.settings.targetTolerances.clear();
    study.settings.chip.reset();
    study.settings.flashBudget = study.settings.cycleBudget = std::nullopt;
    for (const std::string& name : settings.entries())
        study.entries.push_back(planEntry(project, dataset, settings, name));
    return study;
}

} // namespace lehr
