#include "core/optimise/optimise.h"

#include "core/compute/network_outputs.h"
#include "core/data/encode_table.h"
#include "core/data/text.h"
#include "core/model/intervals.h"
#include "core/optimise/anneal_inputs.h"

#include <lehr/error.h>

#include <fmt/format.h>

namespace lehr {
namespace {

// In the units of Wish::cost().
constexpr double requirementMargin = 2e-5; // The search computes in float, and its answer is checked in double.
constexpr double noticeableCost = 0.05;

constexpr std::size_t tradeOffPoints = 17;

class Optimiser {
public:
    Optimiser(const Model& model, const SearchRequest& request, const std::stop_token& stop)
        : m_model(model)
        , m_wishes(model.encoding, request)
        , m_annealer(model, request, stop)
        , m_staysNearData(!request.mayLeaveData)
    {
        if (m_wishes.goals.empty())
            throw InputError("There is no goal. Choose a target to minimise, to maximise or to aim at.");
    }

    Optimum find()
    {
        std::vector<TriedRow> found = search();
        if (m_staysNearData && !m_hasBeenNearData) { // The user's own ranges lie away from it.
            m_staysNearData = false;
            found = search();
        }
        Optimum optimum{.goals = m_wishes.goals, .warnings = m_annealer.space().notes()};
        std::ranges::transform(found, std::back_inserter(optimum.rows), &TriedRow::row);
        optimum.predictions = predictSamples(m_model, samplesOf(optimum.rows));
        if (!optimum.predictions.isPredicted(0))
            throw InputError("The model gives no prediction within these ranges.");
        judgeFeasibility(optimum);
        const double reached = m_wishes.shortfall(optimum.predictions.row(0)) > 0 ? HUGE_VAL : found.front().merit.cost;
        if (m_staysNearData && m_wishes.goals.size() == 1 && m_leastCostAnywhere < reached - noticeableCost) {
            optimum.warnings.push_back(
                {"held-near-data",
                 "The model predicts better for inputs unlike any training row, where it is only guessing.",
                 {},
                 Remedy{"To search there too", "anywhere", ""}});
        }
        return optimum;
    }

    [[nodiscard]] Samples samplesOf(const std::vector<InputValues>& rows) const
    {
        std::vector<double> values;
        for (const InputValues& row : rows)
            values.insert(values.end(), row.begin(), row.end());
        return encodeValues(m_model.encoding, values);
    }

private:
    Merit meritOf(const InputValues& row, std::span<const double> predicted, double cost)
    {
        const double shortfall = m_wishes.shortfall(predicted, requirementMargin);
        const double remoteness = m_staysNearData ? std::max(m_annealer.space().strangeness(row) - 1, 0.0) : 0;
        m_hasBeenNearData |= remoteness == 0;
        m_leastCostAnywhere = std::min(m_leastCostAnywhere, shortfall == 0 ? cost : HUGE_VAL);
        // Where nothing is feasible, the closest row still has to lie near the data.
        return {shortfall + 5 * std::log1p(remoteness), cost};
    }

    std::vector<TriedRow> search()
    {
        const std::vector<Wish>& goals = m_wishes.goals;
        // With two goals, each search has the other goal only to break its ties.
        const auto forOneGoal = [&](std::size_t goal, const InputValues& row, std::span<const double> predicted) {
            return meritOf(row, predicted,
                           goals[goal].cost(predicted)
                               + (goals.size() > 1 ? 1e-3 * goals[1 - goal].cost(predicted) : 0));
        };
        std::vector<TriedRow> ends = m_annealer.run(goals.size(), 1.0 / static_cast<double>(goals.size()),
                                                    {m_model.domain->typicalRow()}, forOneGoal);
        if (goals.size() == 1 || ends.front().merit.violation > 0)
            return {ends.front()};

        // Each point between is the best for the first goal that does no worse than a limit for the second.
        const Predictions atEnds = predictSamples(m_model, samplesOf({ends[0].row, ends[1].row}));
        const auto forTradeOff = [&](std::size_t point, const InputValues& row, std::span<const double> predicted) {
            const double limit = std::lerp(goals[1].cost(atEnds.row(0)), goals[1].cost(atEnds.row(1)),
                                           static_cast<double>(point + 1) / (tradeOffPoints + 1));
            return meritOf(row, predicted,
                           goals[0].cost(predicted) + 30 * std::max(goals[1].cost(predicted) - limit, 0.0));
        };
        std::ranges::move(m_annealer.run(tradeOffPoints, 0.4, {ends[0].row, ends[1].row}, forTradeOff),
                          std::back_inserter(ends));
        return unbeaten(ends);
    }

    [[nodiscard]] std::vector<TriedRow> unbeaten(const std::vector<TriedRow>& found) const
    {
        std::vector<std::tuple<double, double, const TriedRow*>> costs;
        for (const TriedRow& each : found) {
            const Predictions predictions = predictSamples(m_model, samplesOf({each.row}));
            if (each.merit.violation == 0)
                costs.emplace_back(m_wishes.goals[0].cost(predictions.row(0)),
                                   m_wishes.goals[1].cost(predictions.row(0)), &each);
        }
        std::ranges::sort(costs);
        std::vector<TriedRow> front;
        for (double least = HUGE_VAL; const auto& [first, second, row] : costs) {
            if (second < least - 1e-4)
                front.push_back(*row);
            least = std::min(least, second);
        }
        return front;
    }

    void judgeFeasibility(Optimum& optimum) const
    {
        const std::span<const double> predicted = optimum.predictions.row(0);
        const auto refuse = [&](const Wish& wish, std::string_view relation) {
            optimum.isFeasible = false;
            optimum.warnings.push_back(
                {"infeasible",
                 fmt::format("No inputs were found for which {} is {}{:g}{}. The closest give {:.4g}.",
                             inQuotes(wish.name), relation, wish.value,
                             m_wishes.requirements.size() > (relation.empty() ? 0 : 1) ? ", with all requirements met"
                                                                                       : "",
                             predicted[wish.output])});
        };
        for (const Wish& requirement : m_wishes.requirements) {
            if (requirement.cost(predicted) > 0)
                refuse(requirement, requirement.kind == Wish::Kind::AtMost ? "at most " : "at least ");
        }
        const Wish& goal = m_wishes.goals.front();
        if (m_wishes.goals.size() == 1 && goal.kind == Wish::Kind::Aim && goal.cost(predicted) > noticeableCost)
            refuse(goal, "");
    }

    const Model& m_model;
    Wishes m_wishes;
    InputAnnealer m_annealer;
    bool m_staysNearData;
    bool m_hasBeenNearData = false;
    double m_leastCostAnywhere = HUGE_VAL; // Of the rows tried that meet the requirements.
};

} // namespace

Optimum findOptimum(const Model& model, const SearchRequest& request, const std::stop_token& stop)
{
    const double probability = request.interval.value_or(usualProbability);
    const std::string obstacle = intervalObstacle(model, probability);
    if (request.interval && !obstacle.empty())
        throw InputError(obstacle);
    Optimiser optimiser(model, request, stop);
    Optimum optimum = optimiser.find();
    optimum.probability = probability;
    if (obstacle.empty())
        addIntervals(optimum.predictions, model, optimiser.samplesOf(optimum.rows), probability);
    else
        optimum.warnings.push_back({"no-interval", obstacle});

    std::vector<bool>& areOutside = optimum.predictions.areOutside.emplace();
    for (const InputValues& row : optimum.rows)
        areOutside.push_back(model.domain->strangeness(model.encoding, row) > 1);
    if (const auto count = std::ranges::count(areOutside, true); count > 0) {
        optimum.warnings.push_back(
            {"outside",
             fmt::format("No training row is like {}, so the model is guessing there, and its interval may not hold.",
                         areOutside.size() == 1 ? "this answer" : fmt::format("{} of these answers", count))});
    }
    return optimum;
}

std::string valueText(const Feature& input, double value)
{
    if (input.isCategory())
        return input.levels[static_cast<std::size_t>(value)];
    return input.isTime && isDate(input.maximum) ? timeText(value) : fmt::format("{:.12g}", value);
}

} // namespace lehr
