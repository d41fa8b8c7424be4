#include "core/study/size_entry.h"

#include "core/compute/scoring.h"
#include "core/export/export.h"
#include "core/study/inference_cost.h"
#include "core/study/prune.h"

namespace lehr {
namespace {

std::vector<int> keptColumnsOf(const StudySplit& split)
{
    std::vector<int> columns(split.options().kept.size());
    std::ranges::transform(split.options().kept, columns.begin(), [&](const std::string& name) {
        return static_cast<int>(resolveColumn(*split.whole().table, name));
    });
    return columns;
}

Run runOfPruned(Run run, const PrunedModel& pruned, const Dataset& whole)
{
    run.summary.scores = score(pruned.model, whole);
    for (const std::size_t input : pruned.unusedInputs)
        run.data.ignored.push_back(whole.encoding.inputs[input].name);
    run.model = withoutUnusedInputs(pruned);
    run.design.hidden = run.model.lead().topology.hiddenWidths();
    run.rows.fingerprint = fingerprintOfRows(*whole.table, run.model.encoding, whole.table->rowCount());
    return run;
}

} // namespace

void finishSize(StudyEntry& entry, const StudySplit& split, const StudySettings& settings)
{
    const Dataset& whole = split.whole();
    const PrunedModel pruned = prune(entry.run->model, split.fitting().training, keptColumnsOf(split));
    entry.run = std::make_shared<const Run>(runOfPruned(*entry.run, pruned, whole));
    const Run& run = *entry.run;
    entry.cost = inferenceCost(run.model.lead().topology, entry.options);
    double lostShare = 0;
    if (settings.chip) {
        const auto rows =
            std::make_shared<const Dataset>(restoreDataset(run.rows, run.model.encoding, whole.table, nullptr));
        const Export header = smallestHeader(*settings.chip, run.model, {run.summary.scores.heldOut, rows});
        entry.cost.chip = header.cost;
        lostShare = header.integers ? header.integers->maxErrorShare : 0;
    }
    Trial& trial = entry.trials.front();
    split.judge(pruned.model, trial);
    trial.validationBound = split.boundOf(pruned.model, lostShare);
}

} // namespace lehr
