#include "core/train/race/validation.h"

#include "core/compute/row_runner.h"
#include "core/data/transform.h"
#include "core/model/reference.h"

#include <boost/math/tools/minima.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lehr {
namespace {

constexpr std::size_t mostValidationRows = 20'000;
constexpr std::size_t mostValidationOutputs = 500'000;
/// Each further candidate makes the model larger and slower, and the gains soon fade.
constexpr std::size_t largestBlend = 5;
constexpr double leastBlendGain = 1e-3;
constexpr float leastProbability = 1e-7F; // As in the log loss that is reported.

} // namespace

Validation::Validation(const Dataset& dataset, const Problem& problem)
    : m_dataset(dataset)
    , m_loss(problem.loss)
    , m_softmax(problem.topology.softmax)
    , m_width(dataset.training.outputWidth)
{
    const Samples& samples = dataset.training;
    const std::size_t sampled = std::min(
        {samples.rowCount(), mostValidationRows, std::max(mostValidationOutputs / m_width, problem.scoredRows)});
    for (int fold = 0; fold < problem.validatingFolds; ++fold) {
        const std::size_t scored = problem.table->foldSize(fold, problem.scoredRows);
        if (scored == 0 || scored == problem.scoredRows)
            break;
        for (std::size_t row = 0; row < sampled; ++row) {
            if (samples.folds[row] == fold)
                m_rows.push_back(row);
        }
        m_tables.emplace_back(samples, std::span(m_rows).subspan(m_ends.back()));
        m_ends.push_back(m_rows.size());
    }
    for (const std::size_t row : m_rows)
        m_weights.insert(m_weights.end(), missWidth(), samples.weights.empty() ? 1 : samples.weights[row]);
}

std::vector<float> Validation::outputsOf(const NetworkGroup& networks)
{
    const int count = static_cast<int>(networks.members.size());
    std::vector<float> outputs(m_ends[count] * m_width);
    m_threads.run(count, [&](int fold) {
        const RowTable& table = m_tables[fold];
        const NetworkGroup own{networks.topology, {networks.members[fold]}};
        std::vector<float> columns(m_width * table.stride);
        hostRunners(own)(table.stride)->run(table.values.data(), table.rowCount, columns.data());
        for (std::size_t row = 0; row < table.rowCount; ++row) {
            for (std::size_t output = 0; output < m_width; ++output)
                outputs[(m_ends[fold] + row) * m_width + output] = columns[output * table.stride + row];
        }
    });
    return outputs;
}

std::vector<double> Validation::meanOf(const std::vector<std::vector<float>>& outputs, double sharpening) const
{
    std::vector<double> mean(outputs.front().size());
    std::vector<double> row(m_width);
    for (const std::vector<float>& own : outputs) {
        for (std::size_t first = 0; first < mean.size(); first += m_width) {
            for (std::size_t output = 0; output < m_width; ++output)
                row[output] = sharpening * own[first + output];
            if (m_softmax)
                applySoftmax(row);
            for (std::size_t output = 0; output < m_width; ++output)
                mean[first + output] += row[output] / static_cast<double>(outputs.size());
        }
    }
    return mean;
}

/// A miss is an output's error, or for the cross-entropy the probability of the true class. Either way, a mean of
/// networks has the mean of their misses.
void Validation::findMisses(Candidate& candidate)
{
    const std::vector<double> predictions = meanOf({outputsOf(candidate.networks)}, 1);
    candidate.misses.clear();
    for (std::size_t row = 0; row < predictions.size() / m_width; ++row) {
        const double* const own = &predictions[row * m_width];
        if (m_loss == Loss::CrossEntropy)
            candidate.misses.push_back(static_cast<float>(std::inner_product(own, own + m_width, targetsOf(row), 0.0)));
        for (std::size_t output = 0; m_loss != Loss::CrossEntropy && output < m_width; ++output)
            candidate.misses.push_back(static_cast<float>(own[output] - targetsOf(row)[output]));
    }
}

double Validation::energyOfSum(std::span<const float> misses, std::size_t count) const
{
    const auto meanOfTerms = [&](auto term) {
        const float share = 1 / static_cast<float>(count);
        const double sum = std::transform_reduce(misses.begin(), misses.end(), m_weights.begin(), 0.0, std::plus(),
                                                 [&](float miss, float weight) { return weight * term(miss * share); });
        return std::isfinite(sum) ? sum / static_cast<double>(misses.size()) : HUGE_VAL;
    };
    if (m_loss == Loss::CrossEntropy)
        return meanOfTerms([](float probability) { return -std::log(std::max(probability, leastProbability)); });
    if (m_loss == Loss::Mse)
        return meanOfTerms([](float error) { return error * error; });
    return meanOfTerms([this](double error) { return rowLoss(m_loss, false, {&error, 1}, std::array{0.0F}); });
}

double Validation::energyOf(const std::vector<const Candidate*>& blend, int folds) const
{
    std::vector<float> sum(m_ends[folds] * missWidth());
    for (const Candidate* candidate : blend)
        std::ranges::transform(sum, candidate->misses, sum.begin(), std::plus());
    return energyOfSum(sum, blend.size());
}

std::vector<const Candidate*> Validation::bestBlend(const std::vector<Candidate>& candidates, int folds) const
{
    std::vector<const Candidate*> blend;
    for (double energy = HUGE_VAL; blend.size() < largestBlend;) {
        const Candidate* best = nullptr;
        energy *= 1 - leastBlendGain;
        for (const Candidate& candidate : candidates) {
            if (candidate.folds() < folds || std::ranges::count(blend, &candidate) > 0)
                continue;
            blend.push_back(&candidate);
            if (const double trial = energyOf(blend, folds); trial < energy) {
                energy = trial;
                best = &candidate;
            }
            blend.pop_back();
        }
        if (!best)
            break;
        blend.push_back(best);
    }
    return blend;
}

double Validation::findSharpening(const std::vector<std::vector<float>>& outputs) const
{
    const auto logLoss = [&](double exponent) {
        const std::vector<double> mean = meanOf(outputs, std::exp(exponent));
        double sum = 20 * exponent * exponent; // A few rows must not move it far.
        for (std::size_t row = 0; row < mean.size() / m_width; ++row) {
            const double probability =
                std::inner_product(targetsOf(row), targetsOf(row) + m_width, &mean[row * m_width], 0.0);
            sum -= m_weights[row * missWidth()] * std::log(std::max<double>(probability, leastProbability));
        }
        return sum;
    };
    std::uintmax_t trials = 10;
    return std::exp(boost::math::tools::brent_find_minima(logLoss, -1.0, 1.0, 7, trials).first);
}

Validation::Verdict Validation::judge(const std::vector<Candidate>& blend)
{
    std::vector<std::vector<float>> outputs;
    const int folds = std::ranges::min(blend, {}, &Candidate::folds).folds();
    for (const Candidate& candidate : blend)
        outputs.emplace_back(outputsOf(candidate.networks)).resize(m_ends[folds] * m_width);
    Verdict verdict{.sharpening = m_softmax ? findSharpening(outputs) : 1};

    const Encoding& encoding = m_dataset.encoding;
    const std::vector<Transform> targets = transformsOf(encoding.targets);
    const std::vector<double> mean = meanOf(outputs, verdict.sharpening);
    Predictions predictions{.width = static_cast<std::size_t>(encoding.predictionWidth())};
    Samples rows{.outputWidth = static_cast<int>(m_width)};
    for (std::size_t row = 0; row < m_ends[folds]; ++row) {
        rows.tableRows.push_back(m_dataset.training.tableRows[m_rows[row]]);
        rows.targets.insert(rows.targets.end(), targetsOf(row), targetsOf(row) + m_width);
        for (std::size_t index = 0; index < predictions.width; ++index)
            predictions.values.push_back(m_softmax ? mean[row * m_width + index]
                                                   : targets[index].decode(&mean[row * m_width]));
    }
    verdict.metrics = measureUnseen(predictions, rows, *m_dataset.table, encoding);
    verdict.outOfFold = {rows.tableRows, {predictions.values.begin(), predictions.values.end()}};
    return verdict;
}

} // namespace lehr
