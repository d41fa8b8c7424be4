#include "core/data/encode_table.h"

#include "core/data/derived_inputs.h"
#include "core/data/doubts.h"
#include "core/data/level_binder.h"
#include "core/data/row_condition.h"
#include "core/data/text.h"
#include "core/data/transform.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

namespace lehr {
namespace {

constexpr std::uint64_t maximumEncodedValues = 2'000'000'000;

/// What can be remarkable about a cell. From Missing on, its row cannot be used.
enum class Remark { FilledIn, Unseen, UnseenClass, OutsideRange, Missing, Unscalable, Underivable, None };
constexpr std::size_t remarkCount = static_cast<std::size_t>(Remark::None);

/// Counts the rows with one kind of remark, and remembers the earliest.
struct RemarkTally {
    std::size_t rows = 0;
    std::uint32_t lastRow = 0;
    std::uint32_t firstRow = std::numeric_limits<std::uint32_t>::max();
    const Column* firstColumn = nullptr;

    /// The cell lies in an earlier row if the input is a lag.
    void add(std::uint32_t row, const Column& column, std::size_t cell)
    {
        rows += rows == 0 || row != lastRow;
        lastRow = row;
        if (cell < firstRow) {
            firstRow = static_cast<std::uint32_t>(cell);
            firstColumn = &column;
        }
    }
};

Remark encodeCell(const BoundFeature& bound, const Transform& transform, std::uint32_t row, Role role, float* neurons)
{
    const Feature& feature = bound.feature();
    const bool isInput = role == Role::Input;
    const bool isMissing = bound.isMissing(row);
    const double value = feature.isCategory() && !isMissing ? bound.level(row) : bound.number(row);
    if (!transform.encode(value, neurons))
        return isMissing ? Remark::Missing : Remark::Unscalable;
    if (feature.isCategory())
        return bound.level(row) >= 0 ? Remark::None : isInput ? Remark::Unseen : Remark::UnseenClass;
    if (isMissing)
        return Remark::FilledIn;
    return isInput && !feature.covers(value) ? Remark::OutsideRange : Remark::None;
}

Warnings describeRemarks(const std::array<RemarkTally, remarkCount>& tallies,
                         std::span<const std::uint32_t> rowsInSource)
{
    constexpr std::array<std::string_view, remarkCount> texts{
        "A missing input was replaced by its training mean in",
        "A category that training never saw was taken as none of the known ones in",
        "A class that training never saw, and the model cannot predict, is in",
        "An input lies outside the range of the training rows in",
        "A missing value rules out",
        "A number that is far too large, or not positive on a log scale, rules out",
        "A derived input that has no finite value rules out"};
    constexpr std::array<const char*, remarkCount> codes{"filled-in",        "unseen-category", "unseen-class",
                                                         "outside-range",    "missing-value",   "unusable-number",
                                                         "undefined-formula"};
    Warnings warnings;
    for (std::size_t index = 0; index < remarkCount; ++index) {
        const RemarkTally& tally = tallies[index];
        if (tally.rows == 0)
            continue;
        const std::string cell = tally.firstColumn->text(tally.firstColumn->values[tally.firstRow]);
        warnings.push_back({codes[index],
                            fmt::format("{} {} ({}row {}, {}{}).", texts[index], counted(tally.rows, "row"),
                                        tally.rows > 1 ? "first in " : "",
                                        (rowsInSource.empty() ? tally.firstRow : rowsInSource[tally.firstRow]) + 1,
                                        inQuotes(tally.firstColumn->name), cell.empty() ? "" : ": " + inQuotes(cell)),
                            {tally.firstColumn->name}});
    }
    return warnings;
}

void bindLevels(Samples& samples, const Encoding& encoding)
{
    const LevelBinder binder(encoding);
    for (std::size_t row = 0; encoding.bound.width > 0 && row < samples.rowCount(); ++row)
        binder.bind(&samples.inputs[row * samples.inputWidth]);
}

/// That the first rows of a series have no prediction is no news.
Warnings describeLostHistory(const ColumnMatch& match, const Lookback& lookback)
{
    RowList lost;
    for (std::uint32_t row = 0; row < match.hasHistory.size(); ++row) {
        if (!match.hasHistory[row] && std::cmp_greater_equal(match.timeline->depth(row), lookback.span()))
            lost.push_back(row);
    }
    if (std::ranges::count(match.hasHistory, true) == 0 && lost.empty())
        return {{"short-history",
                 fmt::format("No row has the {} before it that a prediction needs.", counted(lookback.span(), "row"))}};
    if (lost.empty())
        return {};
    return {{"lost-history",
             fmt::format(
                 "A missing target in the history rules out {} ({}row {}). A free run needs only the first targets.",
                 counted(lost.size(), "row"), lost.size() > 1 ? "first " : "", lost.front() + 1)}};
}

/// Every row would count as wrong, which says nothing of the model.
void refuseUnknownClasses(const BoundFeature& target, const Samples& samples)
{
    if (samples.rowCount() == 0 || std::ranges::count(samples.targets, 1.0F) > 0)
        return;
    const Column& column = target.column();
    throw InputError(fmt::format("No row has a class that the model knows: {} holds {}, and the classes are {}.",
                                 inQuotes(column.name), inQuotes(column.text(column.values[samples.tableRows.front()])),
                                 quotedList(target.feature().levels)));
}

} // namespace

EncodedTable encodeRows(const ColumnMatch& match, const Encoding& encoding, std::span<const std::uint32_t> rows,
                        RangeCheck rangeCheck)
{
    EncodedTable result;
    Samples& samples = result.samples;
    samples.inputWidth = encoding.inputWidth();
    samples.outputWidth = encoding.outputWidth();
    const std::size_t targetWidth = match.targets.empty() ? 0 : samples.outputWidth;
    if (std::uint64_t{rows.size()} * (samples.inputWidth + targetWidth) > maximumEncodedValues) {
        throw InputError(fmt::format("{} of {} would take more than 8 GB. Ignore the columns with many categories.",
                                     counted(rows.size(), "row"), counted(samples.inputWidth + targetWidth, "neuron")));
    }
    samples.inputs.resize(rows.size() * samples.inputWidth);
    samples.targets.resize(rows.size() * targetWidth);
    samples.tableRows.reserve(rows.size());

    std::array<RemarkTally, remarkCount> tallies;
    const auto tally = [&](Remark remark) -> RemarkTally& { return tallies[static_cast<std::size_t>(remark)]; };
    const std::vector<Transform> inputs = transformsOf(encoding.inputs, {encoding.missing});
    const std::vector<Transform> targets = transformsOf(encoding.targets, {MissingInputs::Drop});
    const auto encodeCells = [&](const std::vector<BoundFeature>& features, std::uint32_t row, Role role, float* out) {
        auto transform = (role == Role::Input ? inputs : targets).begin();
        for (const BoundFeature& bound : features) {
            const Remark remark = encodeCell(bound, *transform++, row, role, out);
            if (remark != Remark::None)
                tally(remark).add(row, bound.column(), bound.cellOf(row));
            if (remark == Remark::Missing || remark == Remark::Unscalable)
                return false;
        }
        return true;
    };
    const std::vector<DerivedNeuron> derived = derivedNeurons(encoding);
    const auto derive = [&](std::uint32_t row, float* out) {
        return std::ranges::all_of(derived, [&](const DerivedNeuron& neuron) {
            out[neuron.place] = neuron.compute([&](int input) { return match.inputs[input].number(row); });
            if (!std::isfinite(out[neuron.place]))
                tally(Remark::Underivable).add(row, match.inputs[neuron.inputs.back()].column(), row);
            return std::isfinite(out[neuron.place]);
        });
    };
    for (const std::uint32_t row : rows) {
        const std::size_t slot = samples.rowCount();
        if (!std::ranges::binary_search(match.unusableRows, row) && (!match.timeline || match.hasHistory[row])
            && encodeCells(match.targets, row, Role::Target, samples.targets.data() + slot * targetWidth)
            && encodeCells(match.inputs, row, Role::Input, samples.inputs.data() + slot * samples.inputWidth)
            && derive(row, samples.inputs.data() + slot * samples.inputWidth))
            samples.tableRows.push_back(row);
    }
    samples.inputs.resize(samples.rowCount() * samples.inputWidth);
    samples.targets.resize(samples.rowCount() * targetWidth);
    bindLevels(samples, encoding);

    result.skippedRows = rows.size() - samples.rowCount();
    result.rowsWithUnseenCategory = tally(Remark::Unseen).rows;
    result.rowsOutsideRange = tally(Remark::OutsideRange).rows;
    if (rangeCheck == RangeCheck::Off)
        tally(Remark::OutsideRange) = {};
    result.warnings = describeRemarks(tallies, match.rowsInSource);
    return result;
}

Samples encodeValues(const Encoding& encoding, std::span<const double> values)
{
    const std::vector<Transform> inputs = transformsOf(encoding.inputs, {encoding.missing});
    Samples samples{encoding.inputWidth(), encoding.outputWidth()};
    samples.tableRows.resize(values.size() / inputs.size());
    samples.inputs.resize(samples.rowCount() * samples.inputWidth);
    for (std::size_t index = 0; index < values.size(); ++index) {
        const Transform& input = inputs[index % inputs.size()];
        float* const row = &samples.inputs[index / inputs.size() * samples.inputWidth];
        if (!input.encode(values[index], row))
            row[input.firstNeuron()] = std::numeric_limits<float>::quiet_NaN();
    }
    for (const DerivedNeuron& neuron : derivedNeurons(encoding)) {
        for (std::size_t row = 0; row < samples.rowCount(); ++row)
            samples.inputs[row * samples.inputWidth + neuron.place] =
                neuron.compute([&](int input) { return values[row * inputs.size() + input]; });
    }
    bindLevels(samples, encoding);
    return samples;
}

EncodedTable encodeTestTable(Dataset& dataset)
{
    const std::vector<bool> isWanted = rowsWhere(*dataset.heldOutTable, dataset.condition);
    dataset.excludedRows += std::ranges::count(isWanted, false);
    return encodeTable(*dataset.heldOutTable, dataset.encoding, TargetUse::Require, isWanted);
}

EncodedTable encodeTable(const Table& table, const Encoding& encoding, TargetUse targetUse,
                         const std::vector<bool>& isWanted)
{
    refuseDoubts(table);
    const ColumnMatch match = matchColumns(table, encoding, targetUse);
    std::vector<std::uint32_t> rows(table.rowCount());
    std::iota(rows.begin(), rows.end(), 0);
    if (!isWanted.empty())
        std::erase_if(rows, [&](std::uint32_t row) { return !isWanted[row]; });
    EncodedTable result = encodeRows(match, encoding, rows, RangeCheck::On);
    if (targetUse == TargetUse::Require && encoding.task == Task::Classification)
        refuseUnknownClasses(match.targets.front(), result.samples);
    if (match.timeline)
        addWarnings(result.warnings, describeLostHistory(match, encoding.lookback));
    result.warnings.insert(result.warnings.begin(), match.warnings.begin(), match.warnings.end());
    return result;
}

void followInputs(Samples& samples, const Encoding& encoding)
{
    const std::vector<Transform> inputs = transformsOf(encoding.inputs);
    for (const DerivedNeuron& neuron : derivedNeurons(encoding)) {
        for (std::size_t row = 0; row < samples.rowCount(); ++row) {
            float* const neurons = &samples.inputs[row * samples.inputWidth];
            const float value = neuron.compute([&](int input) { return inputs[input].decode(neurons); });
            neurons[neuron.place] = std::isfinite(value) ? value : 0;
        }
    }
    bindLevels(samples, encoding);
}

Samples withoutEmbedded(Samples samples, const Encoding& encoding)
{
    for (std::size_t neuron = 0; const Feature& input : encoding.inputs) {
        for (std::size_t cell = neuron; input.isEmbedded && cell < samples.inputs.size(); cell += samples.inputWidth)
            samples.inputs[cell] = 0;
        neuron += input.width();
    }
    return samples;
}

} // namespace lehr
