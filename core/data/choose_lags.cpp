#include "core/data/choose_lags.h"

#include "core/data/random_sequence.h"
#include "core/data/timeline.h"

#include <Eigen/Cholesky>

#include <cmath>
#include <ranges>
#include <utility>

namespace lehr {
namespace {

using Eigen::MatrixXd;

constexpr std::array lagCandidates{1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48};
constexpr std::size_t mostRowsOfASide = 5000;
constexpr Eigen::Index randomNeurons = 64;
constexpr double negligibleGain = 1.04; // In RMSE.

struct LagRows {
    MatrixXd inputs;
    MatrixXd targets;
};

/// The newest fold, or the others, with only the newest `lags` of each source.
LagRows rowsWithLags(const Dataset& dataset, int lags, bool validates)
{
    const Samples& samples = dataset.training;
    std::vector<int> neurons;
    for (int input = 0, neuron = 0; const Feature& feature : dataset.encoding.inputs) {
        const bool isWanted = input++ % dataset.encoding.lookback.lags < lags;
        for (const int end = neuron + feature.width(); neuron < end; ++neuron) {
            if (isWanted)
                neurons.push_back(neuron);
        }
    }
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < samples.rowCount() && rows.size() < mostRowsOfASide; ++row) {
        if ((samples.folds[row] == 0) == validates)
            rows.push_back(row);
    }
    LagRows picked{MatrixXd(rows.size(), neurons.size()), MatrixXd(rows.size(), samples.outputWidth)};
    for (Eigen::Index row = 0; row < std::ssize(rows); ++row) {
        for (Eigen::Index column = 0; column < std::ssize(neurons); ++column)
            picked.inputs(row, column) = samples.inputs[rows[row] * samples.inputWidth + neurons[column]];
        for (Eigen::Index column = 0; column < samples.outputWidth; ++column)
            picked.targets(row, column) = samples.targets[rows[row] * samples.outputWidth + column];
    }
    return picked;
}

/// Of a quick stand-in for the network: a linear model of the inputs and of some random neurons, at its best decay.
double validationError(const Dataset& dataset, int lags)
{
    std::array sides{rowsWithLags(dataset, lags, false), rowsWithLags(dataset, lags, true)};
    const Eigen::Index width = sides[0].inputs.cols();
    RandomSequence random(1);
    // Each neuron reads two inputs, so that it can follow a bend in one of them.
    MatrixXd weights = MatrixXd::Zero(width, randomNeurons);
    Eigen::RowVectorXd biases(randomNeurons);
    for (Eigen::Index unit = 0; unit < randomNeurons; ++unit) {
        for (const double reach : {1.5, 0.5})
            weights(static_cast<Eigen::Index>(random.below(width)), unit) += reach * (2 * random.uniform() - 1);
        biases(unit) = 3 * random.uniform() - 1.5;
    }
    for (LagRows& side : sides) {
        MatrixXd wide(side.inputs.rows(), width + 1 + randomNeurons);
        wide << side.inputs, MatrixXd::Ones(side.inputs.rows(), 1),
            ((side.inputs * weights).rowwise() + biases).array().tanh().matrix();
        side.inputs = std::move(wide);
    }
    const MatrixXd products = sides[0].inputs.transpose() * sides[0].inputs;
    const MatrixXd pulls = sides[0].inputs.transpose() * sides[0].targets;
    double least = HUGE_VAL;
    for (const double decay : {1e-3, 1e-1, 1e1, 1e6}) {
        MatrixXd system = products;
        system.diagonal().head(width + 1).array() += 1e-6;
        system.diagonal().tail(randomNeurons).array() += decay;
        least = std::fmin(least, (sides[1].inputs * system.ldlt().solve(pulls) - sides[1].targets).norm());
    }
    return least;
}

} // namespace

int mostLagsToTry(const Table& table, const DataOptions& options)
{
    constexpr std::size_t mostInputs = 600;
    constexpr std::size_t mostCells = 60'000'000;
    const Timeline timeline(table, planLookback(table, options));
    std::size_t depths = 0;
    for (const std::uint32_t row : timeline.rows())
        depths += timeline.depth(row);
    const std::size_t rows = std::max<std::size_t>(table.rowCount(), 1);
    const std::size_t columns = table.columns.size();
    // The mean depth is half the length of a usual stretch.
    const std::size_t most =
        std::min({depths / rows / 2, rows / 10, mostInputs / columns, mostCells / (rows * columns)});
    return *std::ranges::find_if(lagCandidates | std::views::reverse,
                                 [&](int lags) { return lags == 1 || std::cmp_less_equal(lags, most); });
}

int chooseLags(const Dataset& longest)
{
    constexpr int mostNeurons = 2000;
    const int most = longest.encoding.lookback.lags;
    std::vector<double> errors;
    for (const int lags : lagCandidates) {
        if (lags == 1 || (lags <= most && longest.training.inputWidth / most * lags <= mostNeurons))
            errors.push_back(longest.training.inputWidth / most > mostNeurons ? 0 : validationError(longest, lags));
    }
    const double enough = negligibleGain * std::ranges::min(errors);
    return lagCandidates.at(std::ranges::find_if(errors, [&](double error) { return error <= enough; })
                            - errors.begin());
}

} // namespace lehr
