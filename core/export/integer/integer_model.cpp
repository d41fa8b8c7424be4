#include "core/export/integer/integer_model.h"

#include "core/data/encode_table.h"
#include "core/data/match_columns.h"
#include "core/data/text.h"
#include "core/export/integer/compiler.h"
#include "core/model/prediction.h"

#include <fmt/format.h>

namespace lehr {

namespace {

constexpr int coarsestLevel = 18;                         // A level's tolerance is √2 times that of the one below.
constexpr double aimedError = promisedIntegerError / 1.5; // New rows may be a little worse than those that are tried.

constexpr std::size_t bytesWorthSpending = 280; // The code takes more than this anyway.

void measureErrors(IntegerModel& model, const Encoding& encoding, std::span<const double> rows,
                   std::span<const double> expected, std::span<const double> spans)
{
    const std::vector<FixedPoint>& outputs = model.program.outputs;
    const Words results = model.program.run(model.encode(rows));
    model.checkedRows = expected.size() / spans.size();
    model.maxErrors.assign(spans.size(), 0);
    model.maxErrorShare = 0;
    for (std::size_t cell = 0; cell < expected.size(); ++cell) {
        const std::size_t output = cell % spans.size();
        const Feature& target = encoding.targets[encoding.task == Task::Classification ? 0 : output];
        const double value = outputs[output].valueOf(results[cell / spans.size() * outputs.size() + output]);
        // A row that the float model cannot predict gives NaN, which fmax() ignores.
        model.maxErrors[output] =
            std::fmax(model.maxErrors[output], std::abs(target.difference(value, expected[cell])));
        model.maxErrorShare = std::max(model.maxErrorShare, model.maxErrors[output] / spans[output]);
    }
}

/// Whether the integers add much to the error that the float model has anyway.
bool addsNoticeableError(const IntegerModel& model, const std::optional<Metrics>& heldOut)
{
    for (std::size_t target = 0; heldOut && target < heldOut->targets.size(); ++target) {
        if (model.maxErrors[target] > heldOut->targets[target].rmse)
            return true;
    }
    return false;
}

IntegerModel smallestGoodEnough(const ExportPlan& plan, const ValueSurvey& survey)
{
    const auto attempt = [&](int level) {
        IntegerModel model{compileToIntegers(plan, survey, std::exp2(level / 2.0))};
        measureErrors(model, plan.model.encoding, survey.rows, survey.expected, survey.spans);
        return model;
    };
    IntegerModel best = attempt(0);
    // Where even the finest tables miss the aim, as at a jump, large ones are of no use.
    const double aim = std::max(aimedError, best.maxErrorShare < promisedIntegerError ? 0 : 1.05 * best.maxErrorShare);
    const auto isGood = [&](int level) {
        IntegerModel model = attempt(level);
        const bool isClose = model.maxErrorShare <= aim;
        if (isClose && model.program.dataBytes() <= best.program.dataBytes())
            best = std::move(model);
        return isClose;
    };
    int good = 0;
    for (int bad = coarsestLevel + 1; bad - good > 1;) {
        const int level = std::midpoint(good, bad);
        (isGood(level) ? good : bad) = level;
    }
    // Errors may cancel, so a coarser table can be good by luck. That is worth trying where the tables are most of the
    // data.
    for (int level = good + 2; plan.model.weightCount() < 200 && level <= std::min(good + 4, coarsestLevel); ++level)
        isGood(level);

    // A very accurate model gets finer tables, as long as they cost little.
    const std::size_t mostBytes = std::max(best.program.dataBytes() * 9 / 8, bytesWorthSpending);
    for (int level = good - 1; level >= 0 && addsNoticeableError(best, plan.context.heldOut); --level) {
        IntegerModel finer = attempt(level);
        if (finer.program.dataBytes() > mostBytes)
            break;
        if (finer.maxErrorShare < best.maxErrorShare)
            best = std::move(finer);
    }
    return best;
}

/// A gap counts as the mean, as the caller would have to fill it.
Metrics scoreHeldOut(const IntegerModel& model, const Model& source, const Dataset& dataset)
{
    const ColumnMatch match = matchColumns(*dataset.heldOutTable, source.encoding, TargetUse::Ignore);
    Predictions predictions{.width = model.maxErrors.size(), .threshold = source.threshold};
    std::vector<double> row(match.inputs.size());
    for (const std::uint32_t tableRow : dataset.heldOut.tableRows) {
        match.readInputs(tableRow, row);
        for (std::size_t input = 0; input < row.size(); ++input)
            row[input] = std::isnan(row[input]) ? source.encoding.inputs[input].fromAxis(0) : row[input];
        const Words results = model.program.run(model.encode(row));
        for (std::size_t output = 0; output < predictions.width; ++output)
            predictions.values.push_back(model.program.outputs[output].valueOf(results[output]));
    }
    return measure(predictions, dataset.heldOut, *dataset.heldOutTable, source.encoding);
}

void addIntegerWarnings(ExportPlan& plan, const IntegerModel& model)
{
    if (model.maxErrorShare > promisedIntegerError) {
        plan.warnings.push_back(
            {"integer-error", fmt::format("The integer version differs from the float model by up to {:.2g}% of an "
                                          "output's range. The model jumps, or is too steep for 16 bits, as it can be "
                                          "at the small end of a log column. A weight decay makes it smoother.",
                                          100 * model.maxErrorShare)});
    }
    for (std::size_t index = 0; !plan.isClassifier() && index < plan.targets.size(); ++index) {
        const Feature& target = plan.targets[index].feature();
        if (target.isLog && model.maxErrors[index] > 0.1 * target.minimum) {
            plan.warnings.push_back(
                {"integer-log-target",
                 fmt::format("As an integer, {} is off by up to {:.2g}, which is much for its smallest values. To keep "
                             "their precision, train on its logarithm instead.",
                             inQuotes(target.name), model.maxErrors[index]),
                 {target.name}});
        }
    }
}

} // namespace

Words IntegerModel::encode(std::span<const double> rows) const
{
    Words words(rows.size());
    for (std::size_t cell = 0; cell < rows.size(); ++cell) {
        // The program saturates them itself, and knows an unknown level by its lying outside.
        const FixedPoint& input = program.inputs[cell % program.inputs.size()];
        words[cell] = FixedPoint{input.offset, input.scale, -32768, largestWord}.nearest(rows[cell]);
    }
    return words;
}

IntegerModel makeIntegerModel(ExportPlan& plan)
{
    const ValueSurvey survey(plan, 2);
    IntegerModel model = smallestGoodEnough(plan, survey);
    if (model.maxErrorShare
        > promisedIntegerError) { // The bits that were kept for unusual rows are needed for precision.
        IntegerModel tight = smallestGoodEnough(plan, ValueSurvey(plan, 0.1));
        if (tight.maxErrorShare < 0.9 * model.maxErrorShare)
            model = std::move(tight);
    }
    model.wasCheckedOnTable = !plan.tableRows.empty();
    if (model.wasCheckedOnTable) {
        std::vector<double> rows =
            contextRows(plan, survey.inputs, std::max(500'000'000 / plan.model.weightCount(), survey.usualRows));
        for (std::size_t cell = 0; cell < rows.size(); ++cell) // A gap was filled with the mean.
            rows[cell] = survey.areWhole[cell % plan.inputs.size()] ? std::round(rows[cell]) : rows[cell];
        measureErrors(model, plan.model.encoding, rows,
                      predictSamples(plan.model, encodeValues(plan.model.encoding, rows)).values, survey.spans);
    }
    if (plan.context.dataset && plan.context.dataset->heldOut.rowCount() > 0)
        model.heldOut = scoreHeldOut(model, plan.model, *plan.context.dataset);
    addIntegerWarnings(plan, model);
    return model;
}

} // namespace lehr
