#include "core/study/comparison.h"

#include "core/data/text.h"
#include "core/study/plan_study.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace lehr {
namespace {

constexpr std::size_t maximumParts = 100;

/// Settings that name columns go with a table only if it has the project's columns.
Project onTable(Project project, const std::shared_ptr<const Table>& table)
{
    const auto hasColumn = [&](const Column& column) { return findColumn(*table, column.name).has_value(); };
    if (!std::ranges::all_of(project.table->columns, hasColumn)) {
        std::vector<std::string> targets = project.data.targets;
        std::erase_if(targets, [&](const std::string& name) { return !findColumn(*table, name); });
        project.data = {.targets = targets, .holdout = project.data.holdout, .splitSeed = project.data.splitSeed};
    }
    project.table = table;
    project.testTable = nullptr;
    return project;
}

std::uint64_t fingerprintOf(const Dataset& dataset)
{
    std::uint64_t fingerprint = fingerprintOfRows(*dataset.table, dataset.encoding, dataset.table->rowCount());
    for (const float value : dataset.heldOutTable == dataset.table ? std::span<const float>() : dataset.heldOut.targets)
        fingerprint = 31 * fingerprint + std::bit_cast<std::uint32_t>(value);
    return fingerprint;
}

bool isSameEntry(const StudyEntry& entry, const StudyEntry& earlier)
{
    TrainingOptions options = earlier.options;
    if (!options.seconds) // In equal time, another device would be another budget.
        options.devices = entry.options.devices;
    return entry.name == earlier.name && entry.design == earlier.design && entry.options == options;
}

void carryOver(Study& study, const Study& earlier)
{
    if (study.fingerprint != earlier.fingerprint || study.data != earlier.data)
        return;
    study.discovery = earlier.discovery;
    for (StudyEntry& entry :
         std::span(study.entries).first(study.settings.metric == earlier.settings.metric ? study.entries.size() : 0)) {
        const auto old =
            std::ranges::find_if(earlier.entries, [&](const StudyEntry& each) { return isSameEntry(entry, each); });
        if (old == earlier.entries.end())
            continue;
        for (const auto* trials : {&old->trials, &old->spareTrials}) {
            for (const Trial& trial : *trials)
                (trial.seed < study.settings.seeds ? entry.trials : entry.spareTrials).push_back(trial);
        }
        entry.run = old->run;
        entry.moves = old->moves;
    }
    if (study.endedTrials() > 0) {
        study.seconds = earlier.seconds;
        study.warnings = earlier.warnings;
    }
}

} // namespace

Dataset studyDataset(const Project& project)
{
    return makeDataset(project.table, project.data, {.scalesTargets = project.design.scalesTargets()},
                       project.testTable);
}

std::vector<StudyPart> partsOf(const Project& project)
{
    const bool mayCross = project.study.subject == Subject::Activations;
    std::vector<StudyPart> tables{{mayCross && !project.studyTables.empty() ? project.table->name : "", project}};
    for (const auto& table : std::span(project.studyTables).first(mayCross ? project.studyTables.size() : 0)) {
        if (std::ranges::count(tables, table->name, &StudyPart::label) > 0)
            throw InputError(
                fmt::format("Two of the tables to compare on are called {}. Rename one.", inQuotes(table->name)));
        tables.push_back({table->name, onTable(project, table)});
    }
    if (!mayCross || project.study.crossedTopologies.empty())
        return tables;
    std::vector<StudyPart> parts;
    for (const StudyPart& table : tables) {
        for (const std::string& widths : project.study.crossedTopologies) {
            parts.push_back(
                {fmt::format("{}{}layers {}", table.label, table.label.empty() ? "" : ", ", widths), table.project});
            parts.back().project.design.hidden = parseWidths(widths);
        }
    }
    if (parts.size() > maximumParts)
        throw InputError(
            fmt::format("That makes {} pairs of a table and a network; there may be {}.", parts.size(), maximumParts));
    return parts;
}

Study planComparison(const Project& project, const Study* earlier)
{
    std::vector<Study> parts;
    for (const auto& [label, own] : partsOf(project)) {
        const Dataset dataset = studyDataset(own);
        Study& part = parts.emplace_back(planStudy(own, dataset));
        part.label = label;
        part.fingerprint = fingerprintOf(dataset);
        for (std::size_t index = 0; earlier && index < earlier->partCount() && part.endedTrials() == 0; ++index)
            carryOver(part, earlier->part(index));
    }
    Study study = std::move(parts.front());
    study.further.assign(parts.begin() + 1, parts.end());
    return study;
}

void checkKeepsParts(const Study& planned, const Study& earlier)
{
    for (const Study& part : earlier.further) {
        if (part.fingerprint != planned.fingerprint
            && std::ranges::count(planned.further, part.fingerprint, &Study::fingerprint) == 0) {
            throw InputError(
                fmt::format("The stored comparison also ran on {}. To extend it, give that table again with --also-on.",
                            inQuotes(part.label)));
        }
    }
}

Study runComparison(const Project& project, Study study, const StudyHooks& hooks)
{
    const std::vector<StudyPart> parts = partsOf(project);
    const auto put = [&](std::size_t index, Study part) {
        if (index == 0)
            part.further = std::move(study.further);
        for (StudyEntry& entry : part.entries) // A network for another table is of no use to this project.
            entry.run = parts[index].project.table == project.table ? entry.run : nullptr;
        (index == 0 ? study : study.further[index - 1]) = std::move(part);
    };
    for (std::size_t index = 0; index < parts.size() && !hooks.stop.stop_requested(); ++index) {
        Study part = study.part(index);
        part.further.clear();
        StudyHooks own = hooks;
        own.onProgress = [&](const Study& now) {
            put(index, now);
            if (hooks.onProgress)
                hooks.onProgress(study);
        };
        put(index, runStudy(parts[index].project, std::move(part), own));
    }
    return study;
}

} // namespace lehr
