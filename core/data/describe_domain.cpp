#include "core/data/dataset.h"
#include "core/data/domain.h"
#include "core/data/match_columns.h"
#include "core/data/row_clusters.h"

#include <cmath>
#include <numeric>
#include <set>

namespace lehr {
namespace {

constexpr std::size_t mostDescribedRows = 20'000;
constexpr std::size_t mostDescribedCells = 2'000'000;
constexpr std::size_t mostClusteredRows = 3000;
constexpr std::size_t mostClusteredInputs = 48;
constexpr std::size_t mostPairedInputs = 20;
constexpr std::size_t mostProbesOfAFold = 300;
constexpr std::size_t mostNumericLevels = 12;
/// Each distance's limit starts from the one that this share of fresh rows stay within.
constexpr double shareWithinLimit = 0.992;
constexpr Domain::Distances limitMargins{1.1, 1.1, 1.3};
constexpr Domain::Distances leastLimits{0.01, 0.03, 3};

class DomainFitter {
public:
    explicit DomainFitter(const Dataset& dataset)
        : m_encoding(dataset.encoding)
        , m_folds(dataset.training.folds)
    {
        const ColumnMatch match = matchColumns(*dataset.table, m_encoding, TargetUse::Ignore);
        const std::size_t width = m_encoding.inputs.size();
        m_rows.resize(std::min({dataset.training.rowCount(), mostDescribedRows, mostDescribedCells / width}),
                      InputValues(width));
        for (std::size_t row = 0; row < m_rows.size(); ++row)
            match.readInputs(dataset.training.tableRows[row], m_rows[row]);
        for (std::size_t input = 0; input < width; ++input)
            m_empty.inputs.push_back(habitOf(input));
        for (const InputValues& row : m_rows)
            m_places.push_back(m_empty.placeOf(m_encoding, row));
        chooseInputs();
    }

    [[nodiscard]] Domain fit() const
    {
        std::vector<std::size_t> all(m_rows.size());
        std::iota(all.begin(), all.end(), 0);
        auto [domain, members] = fitTo(all);
        domain.limits = findLimits();

        // The medians of all rows may be an impossible row, as when they clear each of some exclusive flags.
        members.insert(members.begin(), all);
        double least = HUGE_VAL;
        for (auto own = members.begin(); own != members.end() && least > 0.8; ++own) {
            const InputValues row = medianRow(*own);
            if (const double strangeness = domain.strangeness(m_encoding, row); strangeness < least) {
                least = strangeness;
                for (std::size_t input = 0; input < row.size(); ++input)
                    domain.inputs[input].typical = row[input];
            }
        }
        return domain;
    }

private:
    [[nodiscard]] InputHabit habitOf(std::size_t input) const
    {
        const std::size_t most =
            m_encoding.inputs[input].isCategory() ? 0 : std::min(mostNumericLevels, m_rows.size() / 3);
        InputHabit habit{.isWhole = true};
        habit.shares.resize(m_encoding.inputs[input].isEmbedded ? 0 : m_encoding.inputs[input].levels.size());
        std::set<double> levels;
        for (const InputValues& row : m_rows) {
            if (std::isnan(row[input]))
                continue;
            habit.isWhole &= row[input] == std::floor(row[input]);
            if (!habit.shares.empty() && row[input] >= 0)
                habit.shares[static_cast<std::size_t>(row[input])] += 1 / static_cast<double>(m_rows.size());
            if (levels.size() <= most)
                levels.insert(row[input]);
        }
        if (levels.size() <= most)
            habit.levels.assign(levels.begin(), levels.end());
        return habit;
    }

    void chooseInputs()
    {
        std::vector<int> paired;
        for (int index = 0; index < std::ssize(m_encoding.inputs); ++index) {
            const Feature& input = m_encoding.inputs[index];
            const bool varies = input.isCategory() ? input.levelCount() > 1 : input.minimum < input.maximum;
            if (!input.isCategory())
                m_empty.grids.push_back({index, OccupiedCells::noInput, {0}});
            if (varies && !input.isCategory() && m_empty.clustered.size() < mostClusteredInputs)
                m_empty.clustered.push_back(index);
            if (!varies || input.levelCount() > OccupiedCells::steps || paired.size() == mostPairedInputs)
                continue;
            for (const int other : paired)
                m_empty.grids.push_back({index, other, std::vector<std::uint32_t>(OccupiedCells::steps)});
            paired.push_back(index);
        }
    }

    /// Without its limits, and with each cluster's rows.
    [[nodiscard]] std::pair<Domain, std::vector<std::vector<std::size_t>>>
    fitTo(const std::vector<std::size_t>& rows) const
    {
        Domain domain = m_empty;
        std::vector<double> coordinates;
        std::vector<std::size_t> clusteredRows;
        std::vector<int> steps(m_encoding.inputs.size()); // -1 for a missing value.
        for (const std::size_t row : rows) {
            const std::vector<double>& place = m_places[row];
            std::ranges::transform(place, m_encoding.inputs, steps.begin(), [](double value, const Feature& input) {
                return std::isnan(value)
                           ? -1
                           : static_cast<int>(std::clamp(value * (input.isCategory() ? 1 : OccupiedCells::steps), 0.0,
                                                         OccupiedCells::steps - 1.0));
            });
            for (OccupiedCells& grid : domain.grids) {
                if (const int line = grid.across == OccupiedCells::noInput ? 0 : steps[grid.across];
                    line >= 0 && steps[grid.along] >= 0)
                    grid.lines[line] |= 1U << steps[grid.along];
            }
            if (clusteredRows.size() == mostClusteredRows
                || std::ranges::any_of(domain.clustered, [&](int input) { return steps[input] < 0; }))
                continue;
            clusteredRows.push_back(row);
            for (const int input : domain.clustered)
                coordinates.push_back(place[input]);
        }
        std::erase_if(domain.grids, [](const OccupiedCells& grid) { return std::ranges::max(grid.lines) == 0; });
        Clustering clustering = clusterPoints(coordinates, domain.clustered.size());
        domain.clusters = std::move(clustering.clusters);
        for (std::vector<std::size_t>& members : clustering.members)
            std::ranges::transform(members, members.begin(), [&](std::size_t point) { return clusteredRows[point]; });
        return {domain, clustering.members};
    }

    /// By cross-validation, so that they suit rows that took no part in the fit.
    [[nodiscard]] std::vector<double> findLimits() const
    {
        constexpr int parts = 3;
        std::vector<Domain::Distances> found;
        for (int part = 0; part < parts; ++part) {
            std::vector<std::size_t> probes;
            std::vector<std::size_t> others;
            for (std::size_t row = 0; row < m_rows.size(); ++row)
                (m_folds[row] % parts == part ? probes : others).push_back(row);
            const Domain domain = fitTo(others).first;
            for (const std::size_t row : std::span(probes).first(std::min(probes.size(), mostProbesOfAFold)))
                found.push_back(domain.distancesOf(m_encoding, m_places[row]));
        }
        const auto rank = std::min(static_cast<std::size_t>(shareWithinLimit * static_cast<double>(found.size() + 1)),
                                   found.size() - 1);
        std::vector<double> limits;
        for (std::size_t kind = 0; kind < leastLimits.size(); ++kind) {
            std::ranges::sort(found, {}, [kind](const Domain::Distances& each) { return each[kind]; });
            limits.push_back(std::max(limitMargins[kind] * found[rank][kind], leastLimits[kind]));
        }
        return limits;
    }

    /// With each category's commonest level.
    [[nodiscard]] InputValues medianRow(const std::vector<std::size_t>& rows) const
    {
        InputValues medians;
        for (const Feature& input : m_encoding.inputs) {
            std::vector<double> values;
            std::vector<int> counts(input.levels.size());
            for (const std::size_t row : rows) {
                const double value = m_rows[row][medians.size()];
                if (input.isCategory() && value >= 0)
                    ++counts[static_cast<std::size_t>(value)];
                else if (!input.isCategory() && !std::isnan(value))
                    values.push_back(value);
            }
            const auto middle = values.begin() + std::ssize(values) / 2;
            std::ranges::nth_element(values, middle);
            medians.push_back(input.isCategory()
                                  ? static_cast<double>(std::ranges::max_element(counts) - counts.begin())
                              : values.empty() ? input.fromAxis(0)
                                               : *middle);
        }
        return medians;
    }

    const Encoding& m_encoding;
    const std::vector<std::uint8_t>& m_folds;
    std::vector<InputValues> m_rows;
    std::vector<std::vector<double>> m_places;
    Domain m_empty; // It has its inputs and grids, but no rows in them.
};

} // namespace

Domain describeDomain(const Dataset& dataset)
{
    return DomainFitter(dataset).fit();
}

} // namespace lehr
