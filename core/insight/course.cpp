#include "core/insight/course.h"

#include "core/compute/free_run.h"
#include "core/compute/predictor.h"
#include "core/compute/scoring.h"
#include "core/data/encode_table.h"

#include <cmath>

namespace lehr {

Course courseOf(const Model& model, const Dataset& dataset, std::size_t target, const std::stop_token& stop)
{
    const Table& table = dataset.heldOut.rowCount() > 0 ? *dataset.heldOutTable : *dataset.table;
    const ColumnMatch match = matchColumns(table, model.encoding, TargetUse::Require);
    const FreeRun run(model.encoding, match, freeRunRows(dataset, *match.timeline));
    const Predictions free = run.predict(model, stop);
    const Samples samples = encodeRows(match, model.encoding, run.rows(), RangeCheck::Off).samples;
    const Predictions single = Predictor(model, Predictor::Devices::HostOnly).predict(samples);

    const std::string& timeName = model.encoding.lookback.timeColumn;
    const auto found = timeName.empty() ? std::nullopt : findColumn(table, timeName);
    const Column* const timeColumn = found ? &table.columns[*found] : nullptr;
    const auto timeOf = [&](std::uint32_t row) { return timeColumn ? timeColumn->values[row] : row + 1.0; };
    // Series that share their times would be drawn over one another, and so stand in a line.
    const bool followsTime = std::ranges::is_sorted(run.rows(), {}, timeOf);
    Course course{followsTime && timeColumn ? timeName : "",
                  followsTime && timeColumn && timeColumn->type == ColumnType::Time};
    for (std::size_t index = 0, sample = 0; index < run.rows().size(); ++index) {
        const std::uint32_t row = run.rows()[index];
        const bool hasStep = sample < samples.rowCount() && samples.tableRows[sample] == row;
        course.points.push_back({followsTime ? timeOf(row) : static_cast<double>(index + 1),
                                 match.targets[target].number(row), hasStep ? single.row(sample++)[target] : NAN,
                                 free.row(row)[target],
                                 index == 0 || match.timeline->earlier(row, 1) != run.rows()[index - 1]});
    }
    return course;
}

} // namespace lehr
