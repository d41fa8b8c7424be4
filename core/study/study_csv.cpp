#include "core/study/study_csv.h"

#include "core/model/predictions_csv.h"
#include "core/study/study_text.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace lehr {
namespace {

template <typename Value>
std::string studyCell(const Value& value)
{
    if constexpr (std::is_floating_point_v<Value>)
        return std::isfinite(value) ? fmt::format("{:.9g}", value) : "";
    else if constexpr (std::is_integral_v<Value>)
        return std::to_string(value);
    else
        return csvTextCell(value);
}

template <typename... Values>
std::string studyLine(const Values&... values)
{
    return fmt::format("{}\n", fmt::join(std::array{studyCell(values)...}, ","));
}

} // namespace

std::string rankingCsv(const Study& study)
{
    std::string text = "rank,entry,median,low,high,holdout_median,tied_with,seconds,weights,bytes,multiply_adds,"
                       "operations,moves,weight_decay,finished,failed,failure\n";
    int rank = 0;
    for (const EntryStanding& standing : rankEntries(study)) {
        const StudyEntry& entry = study.entries[standing.entry];
        std::string tied; // With spaces, since a spreadsheet would take "3-5" for a date.
        for (const int place : standing.tiedWith)
            tied += (tied.empty() ? "" : " ") + std::to_string(place + 1);
        text += studyLine(++rank, entry.name, standing.validation.median, standing.validation.low,
                          standing.validation.high, standing.heldOut.median, tied, standing.seconds, entry.cost.weights,
                          entry.cost.bytes, entry.cost.multiplyAdds, entry.cost.operations, entry.moves,
                          standing.weightDecay, standing.succeeded, standing.failed, standing.failure);
    }
    return text;
}

std::string scoresCsv(const Study& study)
{
    std::string text = "entry,seed,train,validation,holdout,seconds,weight_decay,device,failure\n";
    for (const StudyEntry& entry : study.entries) {
        for (const Trial& trial : entry.trials) {
            text += studyLine(entry.name, seedOf(entry, trial), trial.trainingError, trial.validationError,
                              trial.heldOutError, trial.seconds, trial.weightDecay, trial.device, trial.failure);
        }
    }
    return text;
}

std::string curvesCsv(const Study& study)
{
    std::string text = fmt::format("entry,seed,{},energy\n", budgetUnit(study));
    for (const StudyEntry& entry : study.entries) {
        for (const Trial& trial : entry.trials) {
            for (const CurvePoint& point : trial.curve)
                text += studyLine(entry.name, seedOf(entry, trial), point.position, point.energy);
        }
    }
    return text;
}

} // namespace lehr
