#include "core/model/linear_fit.h"

#include "core/model/plan_input_stage.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>

#include <algorithm>
#include <cmath>
#include <utility>

namespace lehr {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;

constexpr double fitMultiplyAdds = 2e9;
constexpr std::size_t mostLinearLevelNumbers = 2'000'000;

/// Minimises |XW - Y|² + ridge |W|² for any Y, from one factorisation of the smaller of XᵀX and XXᵀ.
class RidgeSolver {
public:
    RidgeSolver(const MatrixXd& inputs, double ridge)
        : m_inputs(inputs)
        , m_transposed(inputs.transpose())
    {
        MatrixXd gram = isTall() ? times(m_transposed, inputs) : times(inputs, m_transposed);
        gram.diagonal().array() += ridge;
        m_factors.compute(gram);
    }

    [[nodiscard]] MatrixXd solve(const MatrixXd& targets) const
    {
        const MatrixXd solution = m_factors.solve(isTall() ? times(m_transposed, targets) : targets);
        return isTall() ? solution : times(m_transposed, solution);
    }

    [[nodiscard]] MatrixXd outputs(const MatrixXd& weights) const { return times(m_inputs, weights); }

private:
    static MatrixXd times(const MatrixXd& a, const MatrixXd& b) { return a * b; }
    [[nodiscard]] bool isTall() const { return m_inputs.rows() >= m_inputs.cols(); }

    const MatrixXd& m_inputs;
    MatrixXd m_transposed;
    Eigen::LDLT<MatrixXd> m_factors;
};

MatrixXd probabilitiesOf(const MatrixXd& outputs)
{
    const Eigen::ArrayXXd odds = (outputs.colwise() - outputs.rowwise().maxCoeff()).array().exp();
    return odds.colwise() / odds.rowwise().sum().eval();
}

/// Böhning's bound on the curvature makes every step the same ridge problem; Nesterov's momentum speeds it up.
MatrixXd fitLogistic(const MatrixXd& inputs, const MatrixXd& classes)
{
    const RidgeSolver solver(inputs, 2);
    const double stepCost = static_cast<double>(classes.size()) * static_cast<double>(2 * inputs.cols() + 50);
    const int steps = static_cast<int>(std::clamp(fitMultiplyAdds / stepCost, 10.0, 200.0));
    MatrixXd weights = MatrixXd::Zero(inputs.cols(), classes.cols());
    MatrixXd ahead = weights;
    for (int step = 0; step < steps; ++step) {
        const MatrixXd outputs = solver.outputs(ahead);
        const MatrixXd next = solver.solve(outputs + 2 * (classes - probabilitiesOf(outputs)));
        ahead = next + (step / (step + 3.0)) * (next - weights);
        weights = next;
    }
    return weights;
}

Index rowsToFit(const Samples& samples, bool hasClasses)
{
    const double width = samples.inputWidth + 1;
    const double byTime = std::max(fitMultiplyAdds / (width * width), std::sqrt(fitMultiplyAdds / width));
    const double byMemory = 8e6 / (width + samples.outputWidth);
    const double rows = std::min({static_cast<double>(samples.rowCount()), byTime, byMemory});
    return static_cast<Index>(std::ceil(hasClasses ? std::min(rows, 20'000.0) : rows));
}

MatrixXd leadingRows(const std::vector<float>& values, Index rows, Index width)
{
    return Eigen::Map<const Eigen::MatrixXf>(values.data(), width, rows).transpose().cast<double>();
}

/// Gives each level of the embedded categories the offset that best explains what the other inputs have left.
void fitLevelOffsets(const Topology& topology, const Samples& samples, MatrixXd outputs, const MatrixXd& targets,
                     std::vector<float>& weights)
{
    const ParameterBlock block = topology.embeddings();
    auto offsets = Eigen::MatrixXf::Map(block.in(weights).data(), targets.cols(), static_cast<Index>(block.rows));
    for (int sweep = 0; sweep < 5; ++sweep) {
        for (Index first = 0; const Embedding& embedding : topology.stage.embeddings) {
            const auto levelOf = [&](Index row) {
                return first + static_cast<Index>(samples.inputs[row * samples.inputWidth + embedding.input]) - 1;
            };
            // Each level has one imagined row without an offset, which keeps a rare level's small.
            MatrixXd sums = -offsets.cast<double>();
            Eigen::ArrayXd counts = Eigen::ArrayXd::Ones(offsets.cols());
            const MatrixXd misses =
                topology.softmax ? MatrixXd(2 * (targets - probabilitiesOf(outputs))) : MatrixXd(targets - outputs);
            for (Index row = 0; row < targets.rows(); ++row) {
                if (levelOf(row) >= first) {
                    sums.col(levelOf(row)) += misses.row(row).transpose();
                    ++counts[levelOf(row)];
                }
            }
            sums.array().rowwise() /= counts.transpose();
            for (Index row = 0; row < targets.rows(); ++row) {
                if (levelOf(row) >= first)
                    outputs.row(row) += sums.col(levelOf(row)).transpose();
            }
            offsets.middleCols(first, embedding.levels) += sums.middleCols(first, embedding.levels).cast<float>();
            first += embedding.levels;
        }
    }
}

} // namespace

Model fitLinearModel(const Dataset& dataset)
{
    const Samples& samples = dataset.training;
    const bool hasClasses = dataset.encoding.task == Task::Classification;
    Topology topology{
        samples.inputWidth, {{samples.outputWidth, Expression()}}, hasClasses, false, planInputStage(dataset, {})};
    // An embedding of one number an output is all that a linear model can make of a category.
    topology.stage.embeddingWidth = samples.outputWidth;
    if (topology.embeddings().size() > mostLinearLevelNumbers)
        topology.stage.embeddings.clear();

    const Index rows = rowsToFit(samples, hasClasses);
    const std::vector<int> direct = topology.directInputs();
    MatrixXd inputs = MatrixXd::Ones(rows, std::ssize(direct) + 1); // The last column carries the biases.
    inputs.leftCols(std::ssize(direct)) =
        leadingRows(samples.inputs, rows, samples.inputWidth)(Eigen::indexing::all, direct);
    const MatrixXd targets = leadingRows(samples.targets, rows, samples.outputWidth);

    // The faint ridge only settles inputs that depend on each other, as a category's levels do.
    const MatrixXd fitted = hasClasses ? fitLogistic(inputs, targets)
                                       : RidgeSolver(inputs, 1e-10 * static_cast<double>(rows)).solve(targets);

    std::vector<float> weights(topology.weightCount());
    for (int unit = 0; unit < samples.outputWidth; ++unit) {
        for (Index input = 0; input < std::ssize(direct); ++input)
            weights[topology.weights(0).at(unit, input)] = static_cast<float>(fitted(input, unit));
        for (std::size_t input = direct.size() + unit; std::cmp_less(input, topology.fanIn(0));
             input += samples.outputWidth)
            weights[topology.weights(0).at(unit, input)] = 1;
        weights[topology.biases(0).at(unit)] = static_cast<float>(fitted(std::ssize(direct), unit));
    }
    if (!topology.stage.embeddings.empty())
        fitLevelOffsets(topology, samples, inputs * fitted, targets, weights);
    return {dataset.encoding, {{topology, {{weights}}}}};
}

} // namespace lehr
