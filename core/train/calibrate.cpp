#include "core/train/calibrate.h"

#include "core/compute/host/noise_fit.h"
#include "core/compute/network_outputs.h"
#include "core/data/encode_table.h"
#include "core/data/transform.h"
#include "core/model/reference.h"

#include <cmath>
#include <numbers>
#include <numeric>

namespace lehr {
namespace {

constexpr std::size_t mostCalibrationRows = 6000;
constexpr std::size_t mostCalibrationCells = 2'000'000;
constexpr std::size_t fewestCalibrationRows = 4;
constexpr std::size_t mostKeptScores = 999;

/// Each kept score is rounded up to one that a row had, so that the intervals stay valid.
void keepQuantiles(std::vector<float>& scores)
{
    std::ranges::sort(scores);
    if (scores.size() <= mostKeptScores)
        return;
    for (std::size_t rank = 1; rank <= mostKeptScores; ++rank)
        scores[rank - 1] = scores[(rank * (scores.size() + 1) + mostKeptScores) / (mostKeptScores + 1) - 1];
    scores.resize(mostKeptScores);
}

class Calibrator {
public:
    Calibrator(const Dataset& dataset, std::vector<NetworkGroup> validators, bool isMean)
        : m_samples(dataset.training)
        , m_model{dataset.encoding, std::move(validators)}
        , m_targets(transformsOf(m_model.encoding.targets))
        , m_width(m_samples.outputWidth)
        , m_isMean(isMean)
    {
        for (const NetworkGroup& group : m_model.groups)
            std::ranges::transform(group.upbringings, std::back_inserter(m_folds), &Upbringing::fold);
        const auto validates = [&](int fold) { return std::ranges::count(m_folds, fold) > 0; };
        const std::size_t most = std::min(mostCalibrationRows, mostCalibrationCells / (m_samples.inputWidth + m_width));
        std::size_t end = 0;
        for (; end < m_samples.rowCount() && m_rows.size() < most; ++end) {
            if (validates(m_samples.folds[end]))
                m_rows.push_back(end);
        }
        m_means.resize(m_rows.size() * m_width);
        m_variances.resize(m_means.size());
        m_foldVariances.resize(m_means.size());
        visitOutputs(m_model, m_samples, end, [&](std::size_t row, std::span<const float> outputs) {
            if (validates(m_samples.folds[row]))
                takeOutputs(std::ranges::lower_bound(m_rows, row) - m_rows.begin(), outputs);
        });
    }

    [[nodiscard]] bool isUsable() const
    {
        const auto isModest = [](double value) { return std::abs(value) < 1e15; };
        return m_rows.size() >= fewestCalibrationRows && std::ranges::all_of(m_means, isModest)
               && std::ranges::all_of(m_variances, isModest);
    }

    [[nodiscard]] Calibration calibration() const
    {
        Calibration result =
            m_model.encoding.task == Task::Classification ? Calibration{{classScores()}} : numberCalibration();
        std::ranges::for_each(result.scores, keepQuantiles);
        return result;
    }

    [[nodiscard]] OutOfFold outOfFold() const
    {
        OutOfFold result;
        for (std::size_t place = 0; place < m_rows.size(); ++place) {
            result.tableRows.push_back(m_samples.tableRows[m_rows[place]]);
            for (int index = 0; index < m_model.encoding.predictionWidth(); ++index) {
                const double* const means = &m_means[place * m_width];
                result.values.push_back(static_cast<float>(
                    m_model.encoding.task == Task::Classification ? means[index] : m_targets[index].decode(means)));
            }
        }
        return result;
    }

private:
    /// The variance is that among the networks that did learn from the row. With the others it would grow with the
    /// row's own error, which that of a new row cannot.
    void takeOutputs(std::size_t place, std::span<const float> outputs)
    {
        const int fold = m_samples.folds[m_rows[place]];
        const auto strangers = static_cast<double>(std::ranges::count(m_folds, fold));
        const double learners = static_cast<double>(m_folds.size()) - strangers;
        std::vector<double> values(outputs.begin(), outputs.end());
        std::vector<double> learnersMeans(m_width);
        std::vector<double> foldMeans(foldCount * m_width);
        for (std::size_t network = 0; m_model.lead().topology.softmax && network < m_folds.size(); ++network)
            applySoftmax(std::span(values).subspan(network * m_width, m_width));
        for (std::size_t cell = 0; cell < values.size(); ++cell) {
            if (m_folds[cell / m_width] == fold)
                m_means[place * m_width + cell % m_width] += values[cell] / strangers;
            else
                learnersMeans[cell % m_width] += values[cell] / learners;
            foldMeans[m_folds[cell / m_width] * m_width + cell % m_width] += values[cell] / strangers;
        }
        for (std::size_t cell = 0; m_isMean && cell < values.size(); ++cell) {
            const int own = m_folds[cell / m_width];
            const std::size_t output = cell % m_width;
            const double share = own == fold ? 0 : 1 / learners;
            m_variances[place * m_width + output] += share * std::pow(values[cell] - learnersMeans[output], 2);
            m_foldVariances[place * m_width + output] +=
                share * std::pow(foldMeans[own * m_width + output] - learnersMeans[output], 2);
        }
    }

    [[nodiscard]] std::vector<float> classScores() const
    {
        std::vector<float> scores(m_rows.size());
        for (std::size_t place = 0; place < scores.size(); ++place) {
            const float* const truth = &m_samples.targets[m_rows[place] * m_width];
            scores[place] =
                static_cast<float>(1 - std::inner_product(truth, truth + m_width, &m_means[place * m_width], 0.0));
        }
        return scores;
    }

    [[nodiscard]] static double errorSize(const Transform& target, const float* truth, const double* means)
    {
        const Feature& feature = target.feature();
        if (feature.period > 0)
            return std::abs(feature.difference(target.decode(truth), target.decode(means))) / feature.scale;
        const double error = means[target.firstNeuron()] - truth[target.firstNeuron()];
        const bool isAtFloor = feature.hasZeroFloor && target.decode(truth) < 1e-6 * feature.scale;
        return isAtFloor ? std::max(error, 0.0) : std::abs(error);
    }

    [[nodiscard]] ValidationErrors numberErrors() const
    {
        const std::size_t inputs = m_samples.inputWidth;
        Samples rows{m_samples.inputWidth};
        for (const std::size_t row : m_rows)
            std::ranges::copy(std::span(m_samples.inputs).subspan(row * inputs, inputs),
                              std::back_inserter(rows.inputs));
        rows = withoutEmbedded(std::move(rows), m_model.encoding);
        ValidationErrors errors{m_targets.size(), inputs + m_width};
        for (std::size_t place = 0; place < m_rows.size(); ++place) {
            const double* const means = &m_means[place * m_width];
            std::ranges::copy(std::span(rows.inputs).subspan(place * inputs, inputs),
                              std::back_inserter(errors.features));
            errors.features.insert(errors.features.end(), means, means + m_width);
            for (const Transform& target : m_targets) {
                const double* const variances = &m_variances[place * m_width + target.firstNeuron()];
                errors.sizes.push_back(
                    static_cast<float>(errorSize(target, &m_samples.targets[m_rows[place] * m_width], means)));
                errors.variances.push_back(
                    static_cast<float>(std::reduce(variances, variances + target.feature().width())));
            }
        }
        return errors;
    }

    /// A fold's squared error exceeds that of the mean of all folds by the variance among them. Where there is little
    /// noise that is much of it, and the intervals would be too wide.
    [[nodiscard]] Calibration numberCalibration() const
    {
        const ValidationErrors errors = numberErrors();
        Calibration result = fitNoise(errors);
        for (std::size_t target = 0; target < m_targets.size(); ++target) {
            double error = 1e-30;
            double deviation = 0;
            for (std::size_t place = 0; place < m_rows.size(); ++place) {
                error += errors.sizes[place * m_targets.size() + target] * std::sqrt(std::numbers::pi / 2);
                deviation += std::sqrt(m_foldVariances[place * m_width + m_targets[target].firstNeuron()]);
            }
            for (float& score : result.scores[target])
                score *= static_cast<float>(std::sqrt(std::max(1 - std::pow(deviation / error, 2), 0.5)));
        }
        return result;
    }

    const Samples& m_samples;
    Model m_model;
    std::vector<Transform> m_targets;
    std::size_t m_width;
    bool m_isMean;                   // Otherwise the run's model has no variance among networks.
    std::vector<int> m_folds;        // For each validator.
    std::vector<std::size_t> m_rows; // Among the samples, ascending.
    std::vector<double> m_means;     // [row][output]
    std::vector<double> m_variances;
    std::vector<double> m_foldVariances; // Among the means of each fold's networks.
};

} // namespace

void calibrate(Run& run, const Dataset& dataset, std::vector<NetworkGroup> validators)
{
    if (validators.empty())
        return;
    const Calibrator calibrator(dataset, std::move(validators), run.model.networkCount() > 1);
    if (!calibrator.isUsable())
        return;
    run.model.calibration = calibrator.calibration();
    if (run.outOfFold.tableRows.empty())
        run.outOfFold = calibrator.outOfFold();
}

} // namespace lehr
