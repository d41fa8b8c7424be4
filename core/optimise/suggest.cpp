#include "core/optimise/suggest.h"

#include "core/data/encode_table.h"
#include "core/data/text.h"
#include "core/model/predictions_csv.h"
#include "core/optimise/anneal_inputs.h"
#include "core/optimise/gaussian_process.h"
#include "core/optimise/optimise.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <numbers>
#include <numeric>

namespace lehr {
namespace {

constexpr std::size_t mostConsideredRows = 5000;
constexpr std::size_t mostBelievedRows = 150;

/// The mean of max(gap + deviation × z, 0), for a standard normal z.
double expectedGain(double gap, double deviation)
{
    const double z = gap / deviation;
    return gap * std::erfc(-z / std::numbers::sqrt2) / 2
           + deviation * std::exp(-z * z / 2) / std::sqrt(2 * std::numbers::pi);
}

struct MeasuredRow {
    InputValues row;
    GaussianProcess::Point point;
    double value = 0; // These two are as Wish::excess() gives them.
    double predicted = 0;
    bool meetsRequirements = true;
};

/// The network gives the trend, and a Gaussian process both corrects it near the rows and says how unsure it is.
class Suggester {
public:
    Suggester(const Model& model, const SearchRequest& request, const std::stop_token& stop)
        : m_model(model)
        , m_wishes(model.encoding, request)
        , m_annealer(model, request, stop)
        , m_random(request.seed)
        , m_wish(m_wishes.goals.empty() ? Wishes(model.encoding, {{outputLabels(model.encoding).back()}}).goals.front()
                                        : m_wishes.goals.front())
    {
        if (m_wishes.goals.size() > 1)
            throw InputError("Experiments are suggested for one goal. Make the other a requirement.");
    }

    Suggestions suggest(const Table& table, int count, const std::stop_token& stop)
    {
        const std::vector<MeasuredRow> rows = spreadOut(measuredRows(table));
        GaussianProcess process = processOf(rows);
        std::vector<InputValues> starts;
        for (const MeasuredRow& each : rows) {
            if (each.meetsRequirements)
                m_best = std::min(m_best, costOf(each.predicted + process.at(each.point).residual));
            if (!m_wishes.goals.empty() && starts.size() < 8)
                starts.push_back(each.row);
        }
        if (std::isinf(m_best))
            m_best = costOf(
                std::ranges::max(rows, {}, [this](const MeasuredRow& each) { return costOf(each.value); }).value);

        Suggestions result{.warnings = m_annealer.space().notes()};
        std::vector<std::vector<double>> taken;
        // Two rows that differ by less than this share of every range would be one experiment.
        const auto isNear = [least = std::min(0.02, 0.4 / count)](double first, double second) {
            return std::abs(first - second) < least;
        };
        const auto judge = [&](std::size_t, const InputValues& row, std::span<const double> predicted) {
            const std::vector<double> point = m_annealer.space().pointOf(row);
            const bool isTaken =
                std::ranges::any_of(taken, [&](const auto& other) { return std::ranges::equal(point, other, isNear); });
            return Merit{m_wishes.shortfall(predicted) + (isTaken ? 1 : 0),
                         -std::log(worthOf(process.at(pointOf(row)), predicted) + 1e-200) / 4};
        };
        while (std::ssize(result.rows) < count && !stop.stop_requested()) {
            const TriedRow found = m_annealer.run(1, std::min(0.3, 2.0 / count), starts, judge).front();
            if (found.merit.violation > 0)
                break;
            result.rows.push_back(found.row);
            taken.push_back(m_annealer.space().pointOf(found.row));
            process.assumeMeasured(pointOf(found.row));
            const Predictions predicted = predictSamples(m_model, encodeValues(m_model.encoding, found.row));
            m_best = std::min(m_best, costOf(m_wish.excess(predicted.row(0)[m_wish.output])
                                             + process.at(pointOf(found.row)).residual));
        }
        if (result.rows.empty() && !stop.stop_requested())
            throw InputError("No inputs were found that meet the requirements, so there is nothing to suggest.");
        if (std::ssize(result.rows) < count)
            result.warnings.push_back(
                {"few-suggestions", fmt::format("The ranges and the requirements leave room for only {}.",
                                                counted(result.rows.size(), "different row"))});
        return result;
    }

private:
    [[nodiscard]] double costOf(double excess) const
    {
        return m_wish.kind == Wish::Kind::Aim        ? std::abs(excess)
               : m_wish.kind == Wish::Kind::Maximise ? -excess
                                                     : excess;
    }

    [[nodiscard]] double worthOf(const GaussianProcess::Belief& belief, std::span<const double> predicted) const
    {
        if (m_wishes.goals.empty())
            return belief.deviation;
        const double excess = m_wish.excess(predicted[m_wish.output]) + belief.residual;
        const double gain = expectedGain(m_best - costOf(excess), belief.deviation);
        if (m_wish.kind != Wish::Kind::Aim)
            return std::max(gain, 0.0);
        // A value beyond the aim is a miss again.
        return std::max(gain - 2 * expectedGain(-std::abs(excess), belief.deviation)
                            + expectedGain(-m_best - std::abs(excess), belief.deviation),
                        0.0);
    }

    [[nodiscard]] GaussianProcess::Point pointOf(const InputValues& row) const
    {
        GaussianProcess::Point point(row.size());
        std::ranges::transform(m_model.encoding.inputs, row, point.begin(), [](const Feature& input, double value) {
            return input.isCategory() ? value : input.shareOfRange(std::isnan(value) ? input.fromAxis(0) : value);
        });
        return point;
    }

    /// The best first.
    [[nodiscard]] std::vector<MeasuredRow> measuredRows(const Table& table)
    {
        const Encoding& encoding = m_model.encoding;
        const ColumnMatch match = matchColumns(table, encoding, TargetUse::Require);
        RowList chosen(table.rowCount());
        std::iota(chosen.begin(), chosen.end(), 0);
        m_random.shuffle(chosen);
        chosen.resize(std::min(chosen.size(), mostConsideredRows));
        const Samples samples = encodeRows(match, encoding, chosen, RangeCheck::Off).samples;
        const Predictions predictions = Predictor(m_model, Predictor::Devices::HostOnly).predict(samples);
        std::vector<MeasuredRow> rows;
        for (std::size_t index = 0; index < samples.rowCount(); ++index) {
            if (!predictions.isPredicted(index))
                continue;
            InputValues row(encoding.inputs.size());
            match.readInputs(samples.tableRows[index], row);
            const double value = encoding.task == Task::Classification
                                     ? samples.targets[index * samples.outputWidth + m_wish.output]
                                     : match.targets[m_wish.output].number(samples.tableRows[index]);
            rows.push_back({row, pointOf(row), m_wish.excess(value),
                            m_wish.excess(predictions.row(index)[m_wish.output]),
                            m_wishes.shortfall(predictions.row(index)) == 0});
        }
        if (rows.size() < 2)
            throw InputError(fmt::format("{} has too few measured rows to suggest more.", table.name));
        std::ranges::stable_sort(rows, {}, [this](const MeasuredRow& each) {
            return std::pair(!each.meetsRequirements, costOf(each.value));
        });
        return rows;
    }

    /// Of many rows, the best for a goal, and then always the one furthest from those that have been taken.
    [[nodiscard]] std::vector<MeasuredRow> spreadOut(std::vector<MeasuredRow> rows) const
    {
        std::vector<double> gaps(rows.size(), HUGE_VAL);
        const std::size_t best = m_wishes.goals.empty() ? 1 : mostBelievedRows / 4;
        for (std::size_t taken = 0; rows.size() > mostBelievedRows && taken < mostBelievedRows; ++taken) {
            const std::size_t next =
                taken < best
                    ? taken
                    : std::max_element(gaps.begin() + static_cast<std::ptrdiff_t>(taken), gaps.end()) - gaps.begin();
            std::swap(rows[taken], rows[next]);
            std::swap(gaps[taken], gaps[next]);
            for (std::size_t other = taken + 1; other < rows.size(); ++other) {
                gaps[other] = std::min(
                    gaps[other],
                    std::transform_reduce(rows[taken].point.begin(), rows[taken].point.end(), rows[other].point.begin(),
                                          0.0, std::plus(), [](double first, double second) {
                                              return std::min((first - second) * (first - second), 1.0);
                                          }));
            }
        }
        rows.resize(std::min(rows.size(), mostBelievedRows));
        return rows;
    }

    [[nodiscard]] GaussianProcess processOf(const std::vector<MeasuredRow>& rows)
    {
        std::vector<GaussianProcess::Point> points;
        std::vector<double> values;
        std::vector<double> residuals;
        for (const MeasuredRow& each : rows) {
            points.push_back(each.point);
            values.push_back(each.value);
            residuals.push_back(each.value - each.predicted);
        }
        std::vector<bool> areLevels(m_model.encoding.inputs.size());
        for (std::size_t input = 0; input < areLevels.size(); ++input)
            areLevels[input] = m_model.encoding.inputs[input].isCategory();
        return {std::move(points), std::move(areLevels), values, std::move(residuals), m_random};
    }

    const Model& m_model;
    Wishes m_wishes;
    InputAnnealer m_annealer;
    RandomSequence m_random;
    Wish m_wish;              // The goal; without one, any for the last target.
    double m_best = HUGE_VAL; // The lowest cost that is measured, or expected of a suggestion.
};

} // namespace

Suggestions suggestRows(const Model& model, const Table& table, const SearchRequest& request, int count,
                        const std::stop_token& stop)
{
    if (count < 1 || count > mostSuggestions)
        throw InputError(fmt::format("The count is {}; it must be from 1 to {}.", count, mostSuggestions));
    Suggestions suggestions = Suggester(model, request, stop).suggest(table, count, stop);
    std::vector<std::string> cells(table.columns.size());
    std::ranges::transform(table.columns, cells.begin(), &Column::name);
    suggestions.csv = csvLine(cells);
    const std::vector<std::size_t> columns = locateFeatures(table, model.encoding, TargetUse::Ignore);
    std::ranges::fill(cells, "");
    for (const InputValues& row : suggestions.rows) {
        for (std::size_t input = 0; input < row.size(); ++input)
            cells[columns[input]] = valueText(model.encoding.inputs[input], row[input]);
        suggestions.csv += csvLine(cells);
    }
    return suggestions;
}

} // namespace lehr
