#include "core/compute/host/block_loss.h"

namespace lehr {
namespace {

constexpr float infiniteLoss = std::numeric_limits<float>::infinity();
constexpr auto huberLimit = static_cast<float>(huberThreshold);

Eigen::ArrayXf rowSums(const Block& block)
{
    return block.rowwise().sum();
}

Eigen::ArrayXf rowMaxima(const Block& block)
{
    return block.rowwise().maxCoeff();
}

Eigen::ArrayXf logSumExp(const Block& outputs)
{
    const Eigen::ArrayXf largest = rowMaxima(outputs);
    return largest + rowSums((outputs.colwise() - largest).exp()).log();
}

Eigen::ArrayXf uncheckedLosses(const Problem& problem, const Block& outputs, const BlockView& targets)
{
    if (problem.loss == Loss::CrossEntropy)
        return logSumExp(outputs) * rowSums(targets) - rowSums(targets * outputs);
    if (problem.loss == Loss::ErrorRate)
        return (rowSums(targets * outputs) <= rowMaxima((targets > 0.5F).select(-infiniteLoss, outputs))).cast<float>();

    const Block sizes = ((problem.topology.softmax ? softmaxOf(outputs) : outputs) - targets).abs();
    const auto count = static_cast<float>(outputs.cols());
    switch (problem.loss) {
    case Loss::Max:
        return rowMaxima(sizes);
    case Loss::Mae:
        return rowSums(sizes) / count;
    case Loss::Huber:
        return rowSums(sizes.min(huberLimit) * (2 * sizes - sizes.min(huberLimit))) / count;
    default:
        return rowSums(sizes.square()) / count;
    }
}

} // namespace

Block softmaxOf(const Block& outputs)
{
    return (outputs.colwise() - logSumExp(outputs)).exp();
}

Eigen::ArrayXf blockLosses(const Problem& problem, const Block& outputs, const BlockView& targets,
                           const BlockView& weights)
{
    Eigen::ArrayXf losses = uncheckedLosses(problem, outputs, targets) * weights.col(0);
    if (!std::isfinite(outputs.sum() + losses.sum()))
        losses = (rowSums(outputs) + losses).isFinite().select(losses, infiniteLoss);
    return losses;
}

Block blockLossSlopes(const Problem& problem, const Block& outputs, const BlockView& targets, const BlockView& weights)
{
    if (problem.loss == Loss::CrossEntropy || problem.loss == Loss::ErrorRate)
        return (softmaxOf(outputs) - targets).colwise() * weights.col(0);

    const Block predictions = problem.topology.softmax ? softmaxOf(outputs) : outputs;
    Block slopes = predictions - targets;
    if (problem.loss == Loss::Mae)
        slopes = slopes.sign() / 2;
    else if (problem.loss == Loss::Huber)
        slopes = slopes.max(-huberLimit).min(huberLimit);
    slopes *= 2 / static_cast<float>(outputs.cols());
    if (problem.topology.softmax)
        slopes = predictions * (slopes.colwise() - rowSums(predictions * slopes));
    return slopes.colwise() * weights.col(0);
}

float combineLosses(const Problem& problem, float total, const Eigen::ArrayXf& losses)
{
    return problem.loss == Loss::Max ? std::max(total, losses.maxCoeff()) : total + losses.sum();
}

} // namespace lehr
