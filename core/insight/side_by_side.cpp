#include "core/insight/side_by_side.h"

#include "core/compute/network_outputs.h"
#include "core/compute/predictor.h"
#include "core/data/encode_table.h"
#include "core/data/text.h"
#include "core/data/warnings.h"
#include "core/model/chance.h"
#include "core/model/metrics.h"
#include "core/settings/setting_text.h"

#include <lehr/error.h>

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace lehr {
namespace {

/// "run 1", "runs 1 and 2", "runs 1, 2 and 3".
std::string runsInWords(const std::vector<int>& numbers)
{
    if (numbers.size() == 1)
        return fmt::format("run {}", numbers.front());
    return fmt::format("runs {} and {}", fmt::join(numbers.begin(), numbers.end() - 1, ", "), numbers.back());
}

class RunComparer {
public:
    RunComparer(const Table& table, std::vector<bool> isWanted)
        : m_table(table)
        , m_isWanted(std::move(isWanted))
    {
    }

    void admit(const std::shared_ptr<const Run>& run, const Run& last)
    {
        const Encoding& encoding = run->model.encoding;
        try {
            if (encoding.task != last.model.encoding.task
                || featureNames(encoding.targets) != featureNames(last.model.encoding.targets))
                throw InputError(fmt::format("It does not predict the same as run {}.", last.number));
            std::vector<bool> canScore(m_isWanted.size());
            for (const std::uint32_t row :
                 encodeTable(m_table, encoding, TargetUse::Require, m_isWanted).samples.tableRows)
                canScore[row] = true;
            m_isWanted = std::move(canScore);
            result.runs.push_back({run});
        } catch (const InputError& error) {
            if (run.get() == &last)
                throw;
            result.warnings.push_back({"other-run", fmt::format("Run {} is left out. {}", run->number, error.what())});
        }
    }

    void dropSeenRows(bool isOwnTable)
    {
        const auto knowsTable = [&](const RunOnRows& each) {
            return startsWithRows(m_table, each.run->rows, each.run->model.encoding);
        };
        m_isOwnTable = isOwnTable || std::ranges::any_of(result.runs, knowsTable);
        if (!m_isOwnTable)
            return;
        std::vector<std::size_t>& exclusions = m_exclusions = std::vector<std::size_t>(m_isWanted.size());
        for (const RunOnRows& each : result.runs) {
            const std::vector<std::int8_t>& places = each.run->rows.places;
            for (std::size_t row = 0; row < std::min(places.size(), m_isWanted.size()); ++row) {
                // A row that only some have excluded stays, or leaving out hard rows would pay.
                exclusions[row] += places[row] == RunRows::excluded ? 1 : 0;
                if (places[row] >= 0 || exclusions[row] == result.runs.size())
                    m_isWanted[row] = false;
            }
            if (!knowsTable(each)) {
                m_isUnsure = true;
                result.warnings.push_back(
                    {"earlier-table", fmt::format("The table was edited after run {}, which may therefore have learnt "
                                                  "from some of these rows. Another table would be a fairer test.",
                                                  each.run->number)});
            }
        }
    }

    void score()
    {
        const auto rows = static_cast<std::size_t>(std::ranges::count(m_isWanted, true));
        const std::string_view unseen = m_isOwnTable ? " that none of these runs learnt from" : "";
        if (rows < 2)
            throw InputError(fmt::format("{} has {}{}, which is too few to compare them. Use another table.",
                                         m_table.name, counted(rows, "usable row"), unseen));
        result.rows =
            fmt::format("The scores are on {} of {}{}.", counted(rows, "row"), m_table.name, m_isUnsure ? "" : unseen);
        const std::size_t disputed =
            std::ranges::count_if(std::views::iota(std::size_t{0}, m_exclusions.size()),
                                  [&](std::size_t row) { return m_isWanted[row] && m_exclusions[row] > 0; });
        if (disputed > 0)
            result.rows +=
                fmt::format(" They include {} that only some of the runs excluded.", counted(disputed, "row"));
        for (RunOnRows& each : result.runs) {
            const Model& model = each.run->model;
            const EncodedTable encoded = encodeTable(m_table, model.encoding, TargetUse::Require, m_isWanted);
            Predictions predictions = Predictor(model).predict(encoded.samples);
            addUsualIntervals(predictions, model, encoded.samples);
            each.metrics = measureUnseen(predictions, encoded.samples, m_table, model.encoding);
            each.error = hasClasses() ? 1 - each.metrics.accuracy : each.metrics.overall.rmse;
            std::vector<double>& losses = m_losses.emplace_back(rows);
            const auto residuals = residualsOf(predictions, encoded.samples, m_table, model.encoding);
            for (const std::vector<double>& target : residuals) {
                for (std::size_t row = 0; row < rows; ++row)
                    losses[row] += target[row] * target[row] / static_cast<double>(residuals.size());
            }
        }
    }

    void pairUp()
    {
        std::vector<std::size_t> order(result.runs.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](std::size_t index) { return result.runs[index].error; });
        result.best = order.front();
        const auto count = static_cast<double>(order.size());
        for (auto better = order.begin(); better != order.end(); ++better) {
            for (auto worse = better + 1; worse != order.end(); ++worse)
                result.pairs.push_back(pairOf(*worse, *better, 0.05 / (count * (count - 1) / 2)));
        }
    }

    void judge()
    {
        std::vector<const Run*> tied{result.runs[result.best].run.get()};
        std::vector<int> beaten;
        for (const PairedDifference& pair : std::span(result.pairs).first(result.runs.size() - 1)) {
            const Run* other = result.runs[pair.first].run.get();
            if (pair.isClear())
                beaten.push_back(other->number);
            else
                tied.push_back(other);
        }
        std::vector<int> numbers(tied.size());
        std::ranges::transform(tied, numbers.begin(), &Run::number);
        std::ranges::sort(numbers);
        std::ranges::sort(beaten);
        if (tied.size() > 1)
            result.verdict = fmt::format("On these rows, {} cannot be told apart. ", runsInWords(numbers));
        if (!beaten.empty())
            result.verdict +=
                fmt::format("Run {} is better than {}, beyond chance. ", tied.front()->number, runsInWords(beaten));
        const auto [smallest, largest] =
            std::ranges::minmax(tied, {}, [](const Run* run) { return run->model.weightCount(); });
        if (2 * smallest->model.weightCount() <= largest->model.weightCount())
            result.verdict += fmt::format("Of those that tie, run {} is the smallest.", smallest->number);
        result.verdict = std::string(trimmed(result.verdict));
    }

    void findDifferences()
    {
        const auto add = [&](const std::string& label, const std::function<std::string(const Run&)>& valueOf) {
            RunDifference difference{label};
            for (const RunOnRows& each : result.runs)
                difference.values.push_back(valueOf(*each.run));
            if (std::ranges::count(difference.values, difference.values.front()) < std::ssize(difference.values))
                result.differences.push_back(std::move(difference));
        };
        add("Table", [](const Run& run) { return run.tableName; });
        add("Training rows", [](const Run& run) { return std::to_string(run.summary.scores.training.rows); });
        add("Number excluded", [](const Run& run) { return std::to_string(run.summary.scores.excludedRows); });
        add("Start", [](const Run& run) {
            return run.wasDistilled ? "imitated a run" : run.wasTrainedOn ? "trained on" : "afresh";
        });
        for (const Setting* setting : allSettings()) {
            if (!setting->name || !setting->key || setting == findSetting("target")) // They all predict the same.
                continue;
            add(setting->label, [&](const Run& run) {
                const Texts texts = givenTextsOf(*setting, settingsOf(run));
                return !texts.empty()   ? fmt::to_string(fmt::join(texts, ", "))
                       : setting->unset ? setting->unset
                                        : "none";
            });
        }
    }

    SideBySide result;

private:
    [[nodiscard]] bool hasClasses() const
    {
        return result.runs.front().run->model.encoding.task == Task::Classification;
    }

    [[nodiscard]] PairedDifference pairOf(std::size_t worse, std::size_t better, double falseAlarms) const
    {
        std::vector<double> gaps(m_losses[worse].size());
        std::ranges::transform(m_losses[worse], m_losses[better], gaps.begin(), std::minus());
        const auto count = static_cast<double>(gaps.size());
        const double mean = std::reduce(gaps.begin(), gaps.end()) / count;
        double squares = hasClasses() ? 1 : 0; // Agreement on a few rows is no proof of agreement on all.
        for (const double gap : gaps)
            squares += (gap - mean) * (gap - mean);
        const double rows = count * independentShare(gaps);
        const double reach = criticalT(rows - 1, falseAlarms) * std::sqrt(squares / (count - 1) / rows);
        // The difference of two mean squares is that of their roots, times the sum of their roots.
        const double sum = result.runs[worse].error + result.runs[better].error;
        const double unit = hasClasses() || sum == 0 ? 1 : sum;
        if (!std::isfinite(sum))
            return {worse, better, HUGE_VAL, std::isfinite(result.runs[better].error) ? HUGE_VAL : notMeasured,
                    HUGE_VAL};
        return {worse, better, mean / unit, (mean - reach) / unit, (mean + reach) / unit};
    }

    const Table& m_table;
    std::vector<bool> m_isWanted;
    std::vector<std::size_t> m_exclusions; // For each row, by how many runs.
    bool m_isOwnTable = false;
    bool m_isUnsure = false;
    std::vector<std::vector<double>> m_losses; // [run][row]: the squared error, or 1 for a wrong class.
};

} // namespace

SideBySide putSideBySide(const std::vector<std::shared_ptr<const Run>>& runs, const Table& table,
                         std::vector<bool> isWanted, bool isOwnTable)
{
    RunComparer comparer(table, std::move(isWanted));
    for (const auto& run : runs)
        comparer.admit(run, *runs.back());
    comparer.dropSeenRows(isOwnTable);
    comparer.score();
    comparer.pairUp();
    comparer.judge();
    comparer.findDifferences();
    return comparer.result;
}

} // namespace lehr
