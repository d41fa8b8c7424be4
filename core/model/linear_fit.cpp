#include "core/model/linear_fit.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;

constexpr double fitMultiplyAdds = 2e9;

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
        Eigen::ArrayXXd odds = (outputs.colwise() - outputs.rowwise().maxCoeff()).array().exp();
        odds.colwise() /= odds.rowwise().sum().eval();
        const MatrixXd next = solver.solve(outputs + 2 * (classes - odds.matrix()));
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

} // namespace

Model fitLinearModel(const Dataset& dataset)
{
    const Samples& samples = dataset.training;
    const bool hasClasses = dataset.encoding.task == Task::Classification;
    const Index rows = rowsToFit(samples, hasClasses);
    MatrixXd inputs = MatrixXd::Ones(rows, samples.inputWidth + 1); // The last column carries the biases.
    inputs.leftCols(samples.inputWidth) = leadingRows(samples.inputs, rows, samples.inputWidth);
    const MatrixXd targets = leadingRows(samples.targets, rows, samples.outputWidth);

    // The faint ridge only settles inputs that depend on each other, as a category's levels do.
    const MatrixXd fitted = hasClasses ? fitLogistic(inputs, targets)
                                       : RidgeSolver(inputs, 1e-10 * static_cast<double>(rows)).solve(targets);

    Model model{.encoding = dataset.encoding,
                .topology = {samples.inputWidth, {{samples.outputWidth, Expression()}}, hasClasses}};
    std::vector<float>& weights = model.members.emplace_back().values;
    for (int unit = 0; unit < samples.outputWidth; ++unit) {
        for (int input = 0; input < samples.inputWidth; ++input)
            weights.push_back(static_cast<float>(fitted(input, unit)));
    }
    for (int unit = 0; unit < samples.outputWidth; ++unit)
        weights.push_back(static_cast<float>(fitted(samples.inputWidth, unit)));
    return model;
}

} // namespace lehr
