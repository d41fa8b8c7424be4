#include "core/study/study_csv.h"

#include "core/model/predictions_csv.h"
#include "core/study/study_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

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
    return fmt::format("{}", fmt::join(std::array{studyCell(values)...}, ","));
}

/// The lines of each part in turn. A crossed study has one more column, which names the part.
std::string ofEachPart(const Study& study, const std::string& header, std::vector<std::string> (*linesOf)(const Study&))
{
    std::string text = header + (study.further.empty() ? "\n" : ",on\n");
    for (std::size_t index = 0; index < study.partCount(); ++index) {
        for (const std::string& line : linesOf(study.part(index)))
            text += line + (study.further.empty() ? "" : ',' + studyCell(study.part(index).label)) + '\n';
    }
    return text;
}

std::vector<std::string> rankingLines(const Study& study)
{
    std::vector<std::string> lines;
    int rank = 0;
    for (const EntryStanding& standing : rankEntries(study)) {
        const StudyEntry& entry = study.entries[standing.entry];
        std::string tied; // With spaces, since a spreadsheet would take "3-5" for a date.
        for (const int place : standing.tiedWith)
            tied += (tied.empty() ? "" : " ") + std::to_string(place + 1);
        lines.push_back(studyLine(++rank, entry.name, standing.validation.median, standing.validation.low,
                                  standing.validation.high, standing.heldOut.median, tied, standing.seconds,
                                  entry.cost.weights, entry.cost.bytes, entry.cost.multiplyAdds, entry.cost.operations,
                                  entry.moves, standing.weightDecay, standing.succeeded, standing.failed,
                                  standing.failure, standing.interval.low, standing.interval.high));
    }
    return lines;
}

std::vector<std::string> scoresLines(const Study& study)
{
    std::vector<std::string> lines;
    for (const StudyEntry& entry : study.entries) {
        for (const Trial& trial : entry.trials) {
            lines.push_back(studyLine(entry.name, seedOf(entry, trial), trial.trainingError, trial.validationError,
                                      trial.heldOutError, trial.seconds, trial.weightDecay, trial.device,
                                      trial.failure));
        }
    }
    return lines;
}

std::vector<std::string> curvesLines(const Study& study)
{
    std::vector<std::string> lines;
    for (const StudyEntry& entry : study.entries) {
        for (const Trial& trial : entry.trials) {
            for (const CurvePoint& point : trial.curve)
                lines.push_back(studyLine(entry.name, seedOf(entry, trial), point.position, point.energy));
        }
    }
    return lines;
}

} // namespace

std::string rankingCsv(const Study& study)
{
    return ofEachPart(study,
                      "rank,entry,median,low,high,holdout_median,tied_with,seconds,weights,bytes,multiply_adds,"
                      "operations,moves,weight_decay,finished,failed,failure,interval_low,interval_high",
                      rankingLines);
}

std::string scoresCsv(const Study& study)
{
    return ofEachPart(study, "entry,seed,train,validation,holdout,seconds,weight_decay,device,failure", scoresLines);
}

std::string curvesCsv(const Study& study)
{
    return ofEachPart(study, fmt::format("entry,seed,{},energy", budgetUnit(study)), curvesLines);
}

} // namespace lehr
