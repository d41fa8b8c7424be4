#include "core/insight/input_relations.h"

#include "core/insight/row_selection.h"

#include <Eigen/Dense>

#include <algorithm>
#include <map>
#include <numeric>

namespace lehr {

/// A column of the regression: a neuron, or the part of it above a bend, which lets relations be curved.
struct RelationTerm {
    std::size_t input;
    int neuron;
    double bend = -HUGE_VAL;
};

namespace {

using Eigen::MatrixXd;

constexpr std::size_t mostRelatedRows = 5000;
/// Beyond this, inputs count as unrelated, since the work grows with the cube of their number.
constexpr int mostRelatedNeurons = 1200;
constexpr double standInCorrelation = 0.9;
constexpr std::array bendPoints{-0.7, 0.0, 0.7}; // In standard deviations.

/// The neurons first, in their order.
std::vector<RelationTerm> termsOf(const Encoding& encoding, std::size_t rows)
{
    std::vector<RelationTerm> terms;
    for (std::size_t input = 0; input < encoding.inputs.size(); ++input) {
        for (int part = 0; part < encoding.inputs[input].width(); ++part)
            terms.push_back({input, static_cast<int>(terms.size())});
    }
    const std::size_t neurons = terms.size();
    for (std::size_t neuron = 0; neuron < neurons && neurons <= std::min<std::size_t>(rows / 40, 150); ++neuron) {
        const RelationTerm plain = terms[neuron];
        for (const double bend : std::span(bendPoints).first(encoding.inputs[plain.input].isCategory() ? 0 : 3))
            terms.push_back({plain.input, plain.neuron, bend});
    }
    return terms;
}

/// With a ridge that grows as the rows get too few for the columns.
MatrixXd precisionOf(MatrixXd correlations, std::size_t rows)
{
    const Eigen::Index size = correlations.rows();
    correlations.diagonal().array() += 1e-5 + std::pow(static_cast<double>(size) / static_cast<double>(rows), 3);
    return correlations.llt().solve(MatrixXd::Identity(size, size));
}

} // namespace

struct InputRelations::Fit {
    std::vector<RelationTerm> terms;
    Eigen::Index neurons = 0;
    Eigen::RowVectorXd means;
    Eigen::RowVectorXd factors; // They standardise the terms. 0 for one that is constant, or a level's number.
    MatrixXd correlations;      // Empty if there are too many neurons.
    MatrixXd precision;
    MatrixXd neuronPrecision;

    [[nodiscard]] MatrixXd valuesOf(const Samples& rows) const
    {
        return MatrixXd::NullaryExpr(
            static_cast<Eigen::Index>(rows.rowCount()), std::ssize(terms), [&](Eigen::Index row, Eigen::Index term) {
                return std::max<double>(rows.inputs[row * rows.inputWidth + terms[term].neuron], terms[term].bend);
            });
    }

    [[nodiscard]] MatrixXd standardised(const MatrixXd& values) const
    {
        return (values.rowwise() - means) * factors.asDiagonal();
    }
};

InputRelations::InputRelations(const Encoding& encoding, const Samples& training)
{
    const Samples rows = thinned(training, mostRelatedRows);
    auto fit =
        std::make_unique<Fit>(Fit{termsOf(encoding, rows.rowCount()), encoding.firstNeuronOf(encoding.inputs.size())});
    if (fit->neurons <= mostRelatedNeurons) {
        const MatrixXd values = fit->valuesOf(rows);
        fit->means = values.colwise().mean();
        fit->factors = (values.rowwise() - fit->means).array().square().colwise().mean().sqrt();
        for (Eigen::Index term = 0; double& factor : fit->factors)
            factor = encoding.inputs[fit->terms[term++].input].isEmbedded || factor < 1e-6 ? 0 : 1 / factor;
        const MatrixXd standard = fit->standardised(values);
        fit->correlations = standard.transpose() * standard / static_cast<double>(rows.rowCount());
        fit->correlations.diagonal().setOnes();
        fit->precision = precisionOf(fit->correlations, rows.rowCount());
        fit->neuronPrecision =
            precisionOf(fit->correlations.topLeftCorner(fit->neurons, fit->neurons), rows.rowCount());
    }
    m_fit = std::move(fit);
}

InputRelations::~InputRelations() = default;

std::vector<std::vector<std::size_t>> InputRelations::standIns() const
{
    const std::vector<RelationTerm>& terms = m_fit->terms;
    const MatrixXd& precision = m_fit->neuronPrecision;
    std::vector<std::size_t> setOf(terms[m_fit->neurons - 1].input + 1);
    std::iota(setOf.begin(), setOf.end(), 0);
    std::vector<int> widths(setOf.size());
    for (const RelationTerm& term : std::span(terms).first(m_fit->neurons))
        ++widths[term.input];
    for (Eigen::Index first = 0; first < precision.rows(); ++first) {
        for (Eigen::Index second = 0; second < first; ++second) {
            const std::size_t one = terms[first].input;
            const std::size_t other = terms[second].input;
            const double partial =
                precision(first, second) / std::sqrt(precision(first, first) * precision(second, second));
            const bool areDetermined =
                std::min(precision(first, first), precision(second, second)) > 1 / (1 - standInCorrelation);
            // Two large categories that share one level, such as "none", differ in all the others.
            if (std::max(widths[one], widths[other]) <= 3 && setOf[one] != setOf[other]
                && (std::abs(m_fit->correlations(first, second)) > standInCorrelation
                    || (areDetermined && std::abs(partial) > 0.5)))
                std::ranges::replace(setOf, std::size_t{setOf[one]}, std::size_t{setOf[other]});
        }
    }
    std::map<std::size_t, std::vector<std::size_t>> members;
    for (std::size_t input = 0; input < setOf.size(); ++input)
        members[setOf[input]].push_back(input);
    std::vector<std::vector<std::size_t>> sets;
    for (const auto& [set, inputs] : members) {
        if (inputs.size() > 1)
            sets.push_back(inputs);
    }
    return sets;
}

std::vector<int> InputRelations::neuronsOf(std::span<const std::size_t> inputs) const
{
    std::vector<int> neurons;
    for (const RelationTerm& term : std::span(m_fit->terms).first(m_fit->neurons)) {
        if (std::ranges::count(inputs, term.input) > 0)
            neurons.push_back(term.neuron);
    }
    return neurons;
}

std::vector<float> InputRelations::estimate(std::span<const std::size_t> inputs, const Samples& rows) const
{
    const std::vector<int> neurons = neuronsOf(inputs);
    std::vector<float> estimates(rows.rowCount() * neurons.size());
    if (m_fit->precision.size() == 0)
        return estimates;
    std::vector<int> own; // The terms of these inputs; the neurons come first.
    for (int term = 0; term < std::ssize(m_fit->terms); ++term) {
        if (std::ranges::count(inputs, m_fit->terms[term].input) > 0)
            own.push_back(term);
    }
    // With the precision P of all terms Z, the residuals of some on all others are Z P[:, own] / P[own, own].
    const MatrixXd standard = m_fit->standardised(m_fit->valuesOf(rows));
    const MatrixXd block = m_fit->precision(own, own);
    const MatrixXd residuals = block.llt().solve(m_fit->precision(own, Eigen::indexing::all) * standard.transpose());
    for (std::size_t cell = 0; cell < estimates.size(); ++cell) {
        const auto [row, place] = std::ldiv(static_cast<long>(cell), std::ssize(neurons));
        if (const double factor = m_fit->factors[neurons[place]]; factor > 0)
            estimates[cell] = static_cast<float>((standard(row, neurons[place]) - residuals(place, row)) / factor);
    }
    return estimates;
}

} // namespace lehr
