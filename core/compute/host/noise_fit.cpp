#include "core/compute/host/noise_fit.h"

#include "core/compute/host/batch_pass.h"
#include "core/compute/host/wide_loops.h"
#include "core/data/random_sequence.h"
#include "core/model/intervals.h"

#include <numeric>

namespace lehr {
namespace {

constexpr int noiseParts = 4; // Each has a network, which learns from the other parts.
constexpr int noiseUnits = 12;
constexpr std::size_t mostNoiseInputs = 16;
constexpr Eigen::Index fewestRowsForVaryingNoise = 80;
constexpr Eigen::Index noiseBatchRows = 128;
constexpr int noiseSteps = 500;

Block rowsAsBlock(const std::vector<float>& values, std::size_t width)
{
    return Block::Map(values.data(), static_cast<Eigen::Index>(width), static_cast<Eigen::Index>(values.size() / width))
        .transpose();
}

/// Those whose value, or whose distance from its mean, goes most with the size of the errors.
std::vector<int> tellingFeatures(const Block& features, const Block& sizes)
{
    const Eigen::ArrayXf size = (sizes.rowwise() / (sizes.colwise().mean() + 1e-20F)).sqrt().rowwise().mean();
    const auto likeness = [&](const Eigen::ArrayXf& values) {
        const Eigen::ArrayXf centred = values - values.mean();
        return std::abs((centred * (size - size.mean())).sum()) / (centred.matrix().norm() + 1e-6F);
    };
    std::vector<float> merits;
    for (const auto& feature : features.colwise())
        merits.push_back(std::max(likeness(feature), likeness((feature - feature.mean()).abs())));
    std::vector<int> order(merits.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](int feature) { return merits[feature]; });
    // By chance alone, a merit is about the sizes' standard deviation.
    const float chance = std::sqrt((size - size.mean()).square().mean());
    order.resize(std::clamp<std::size_t>(std::ranges::count_if(merits, [&](float merit) { return merit > 2 * chance; }),
                                         1, mostNoiseInputs));
    return order;
}

struct NoiseRows {
    Block inputs, sizes, variances;

    [[nodiscard]] Block spreads(const Block& logNoise, Eigen::Index first = 0) const
    {
        return ((2 * logNoise).exp() + variances.middleRows(first, logNoise.rows())).sqrt();
    }
    [[nodiscard]] NoiseRows part(int number, bool isOwn) const
    {
        std::vector<Eigen::Index> rows;
        for (Eigen::Index row = 0; row < inputs.rows(); ++row) {
            if ((row % noiseParts == number) == isOwn)
                rows.push_back(row);
        }
        return {inputs(rows, Eigen::indexing::all), sizes(rows, Eigen::indexing::all),
                variances(rows, Eigen::indexing::all)};
    }
};

/// It starts as a constant noise, and is kept as it was when the errors of `judged` were likeliest, as Laplace's.
std::vector<float> learnNoise(const Topology& topology, const NoiseRows& learnt, const NoiseRows& judged,
                              RandomSequence& random)
{
    const std::size_t count = topology.weightCount();
    std::vector<float> state(3 * count);
    for (const ParameterBlock& block : {topology.weights(0), topology.biases(0)})
        std::ranges::generate(
            block.in(state), [&] { return static_cast<float>((2 * random.uniform() - 1) / std::sqrt(block.columns)); });
    Eigen::ArrayXf::Map(topology.biases(1).in(state).data(), learnt.sizes.cols()) =
        (learnt.sizes.colwise().mean() + 1e-7F).log();

    BatchPass pass(topology);
    const std::vector<float> decayMask = topology.decayMask();
    const std::vector<std::uint32_t> positions(count);
    std::vector<float> gradient(count);
    std::vector<float> best(state.begin(), state.begin() + static_cast<std::ptrdiff_t>(count));
    float least = HUGE_VALF;
    const Eigen::Index rows = learnt.inputs.rows();
    const Eigen::Index batch = std::min(rows, noiseBatchRows);
    for (int step = 0; step <= noiseSteps && rows + judged.inputs.rows() >= fewestRowsForVaryingNoise; ++step) {
        if (step % 25 == 0) {
            const Block spreads = judged.spreads(pass.forward(state, judged.inputs));
            if (const float loss = (spreads.log() + judged.sizes / spreads).mean(); loss < least) {
                least = loss;
                std::copy_n(state.begin(), count, best.begin());
            }
        }
        const auto first = static_cast<Eigen::Index>(random.below(rows - batch + 1));
        const Block& logNoise = pass.forward(state, learnt.inputs.middleRows(first, batch), true);
        const Block spreads = learnt.spreads(logNoise, first);
        pass.backward(state, (1 - (learnt.sizes.middleRows(first, batch) / spreads).min(10)) * (2 * logNoise).exp()
                                 / spreads.square());
        pass.gradient(learnt.inputs.middleRows(first, batch), gradient);
        takeGuidedStep(state, count,
                       {.gradient = gradient.data(),
                        .decayMask = decayMask.data(),
                        .positions = positions.data(),
                        .perRow = 1 / static_cast<float>(batch),
                        .decay = 1 / static_cast<float>(rows),
                        .size = 0.03F * (1 - static_cast<float>(step) / noiseSteps),
                        .noise = 0,
                        .key = 0});
    }
    return best;
}

/// The mean of networks with one hidden layer is one network with all their units.
void addToMean(const Topology& own, const std::vector<float>& weights, int part, Calibration& calibration)
{
    const Topology all = noiseNetwork(calibration).topology;
    std::vector<float>& merged = calibration.noiseWeights;
    merged.resize(all.weightCount());
    const std::size_t first = static_cast<std::size_t>(part) * noiseUnits;
    std::ranges::copy(own.weights(0).in(weights), &merged[all.weights(0).at(first)]);
    std::ranges::copy(own.biases(0).in(weights), &merged[all.biases(0).at(first)]);
    for (int target = 0; target < own.outputCount(); ++target) {
        for (int unit = 0; unit < noiseUnits; ++unit)
            merged[all.weights(1).at(target, first + unit)] = weights[own.weights(1).at(target, unit)] / noiseParts;
        merged[all.biases(1).at(target)] += weights[own.biases(1).at(target)] / noiseParts;
    }
}

} // namespace

Calibration fitNoise(const ValidationErrors& errors)
{
    const Block features = rowsAsBlock(errors.features, errors.featureCount);
    NoiseRows rows{
        {}, rowsAsBlock(errors.sizes, errors.targetCount), rowsAsBlock(errors.variances, errors.targetCount)};
    Calibration calibration{std::vector<std::vector<float>>(errors.targetCount), tellingFeatures(features, rows.sizes),
                            noiseUnits};
    rows.inputs = features(Eigen::indexing::all, calibration.noiseInputs);
    const Topology topology = noiseNetwork(calibration).topology;
    calibration.noiseWidth *= noiseParts;

    RandomSequence random(1);
    for (int part = 0; part < noiseParts; ++part) {
        const NoiseRows own = rows.part(part, true);
        const std::vector<float> weights = learnNoise(topology, rows.part(part, false), own, random);
        addToMean(topology, weights, part, calibration);
        const Block scores = own.sizes / own.spreads(BatchPass(topology).forward(weights, own.inputs));
        for (Eigen::Index target = 0; target < scores.cols(); ++target)
            std::ranges::copy(std::span(scores.col(target).data(), scores.rows()),
                              std::back_inserter(calibration.scores[target]));
    }
    return calibration;
}

} // namespace lehr
