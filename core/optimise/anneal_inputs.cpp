#include "core/optimise/anneal_inputs.h"

#include "core/compute/device_list.h"
#include "core/data/encode_table.h"
#include "core/train/starting_weights.h"

namespace lehr {
namespace {

constexpr double firstInputTemperature = 0.3;
constexpr double lastInputTemperature = 1e-7;
constexpr double violationWeight = 20;
constexpr std::size_t fewestChainsOfASearch = 12;
constexpr std::size_t chainsOnAGraphicsCard = 512;
constexpr double multiplyAddsOfAChain = 1e8; // Over all its steps.

} // namespace

InputAnnealer::InputAnnealer(const Model& model, const SearchRequest& request, std::stop_token stop)
    : m_model(model)
    , m_space(model, request)
    , m_random(request.seed)
    , m_stop(std::move(stop))
{
    // A processor has finished such a search before its OpenCL driver would have built the kernel.
    const DeviceInfo device =
        std::ranges::min(selectDevices(request.devices.value_or("host")).devices, {}, [](const DeviceInfo& each) {
            return std::pair(each.kind == DeviceKind::Gpu    ? 0
                             : each.kind == DeviceKind::Host ? 1
                                                             : 2,
                             -each.computeUnits);
        });
    m_predictor = std::make_unique<Predictor>(model, device);
    m_chains = device.kind == DeviceKind::Gpu ? chainsOnAGraphicsCard : m_chains;
}

std::vector<double> InputAnnealer::propose(std::span<const Chain> family, const Chain& chain, double temperature)
{
    std::vector<double> point = chain.point;
    const auto between = [this](double low, double high) { return low * std::pow(high / low, m_random.uniform()); };
    const double kind = m_random.uniform();
    if (kind < 0.4) { // The difference of two chains points along the valley or the constraint that they lie in.
        const Chain& from = family[m_random.below(family.size())];
        const Chain& to = family[m_random.below(family.size())];
        const double share = between(0.1, 1);
        for (std::size_t axis = 0; axis < point.size(); ++axis)
            point[axis] += share * (to.point[axis] - from.point[axis]);
    } else if (kind < 0.75 && !point.empty()) { // A long step can still reach another category or valley.
        point[m_random.below(point.size())] += between(0.3 * std::sqrt(temperature), 1) * drawNormal(m_random);
    } else {
        const double size = between(0.1, 3) * std::sqrt(temperature / static_cast<double>(point.size()));
        for (double& place : point)
            place += size * drawNormal(m_random);
    }
    for (double& place : point)
        place = std::clamp(place, 0.0, 1.0);
    return point;
}

Predictions InputAnnealer::predict(const std::vector<InputValues>& rows)
{
    std::vector<double> values;
    for (const InputValues& row : rows)
        values.insert(values.end(), row.begin(), row.end());
    return m_predictor->predictInFloat(encodeValues(m_model.encoding, values));
}

std::vector<TriedRow> InputAnnealer::run(std::size_t searches, double effort, const std::vector<InputValues>& starts,
                                         const Judge& judge)
{
    const std::size_t size = std::max(m_chains / searches, fewestChainsOfASearch);
    const auto steps = static_cast<int>(std::max(
        effort * std::clamp(multiplyAddsOfAChain / static_cast<double>(m_model.multiplyAddCount()), 100.0, 800.0),
        40.0));
    std::vector<Chain> chains(searches * size, {std::vector<double>(m_space.axisCount())});
    std::vector<std::vector<double>> points(chains.size(), chains.front().point);
    for (std::size_t index = 0; index < chains.size(); ++index) {
        if (index % size < std::min(starts.size(), size / 2))
            points[index] = m_space.pointOf(starts[index % size]);
        else
            std::ranges::generate(points[index], [this] { return m_random.uniform(); });
        chains[index].point = points[index];
    }

    std::vector<TriedRow> best(searches, {m_space.rowAt(points.front())});
    std::vector<InputValues> rows(chains.size());
    for (int step = 0; step <= steps && !m_stop.stop_requested(); ++step) {
        const double progress = 1.0 * step / steps;
        const double temperature =
            firstInputTemperature * std::pow(lastInputTemperature / firstInputTemperature, progress * progress);
        std::ranges::transform(points, rows.begin(), [this](const auto& point) { return m_space.rowAt(point); });
        const Predictions predictions = predict(rows);
        for (std::size_t index = 0; index < chains.size(); ++index) {
            const Merit merit =
                predictions.isPredicted(index) ? judge(index / size, rows[index], predictions.row(index)) : Merit();
            if (merit < best[index / size].merit)
                best[index / size] = {rows[index], merit};
            // The Metropolis rule.
            if (const double energy = merit.cost + violationWeight * merit.violation;
                energy <= chains[index].energy - temperature * std::log(1 - m_random.uniform()))
                chains[index] = {points[index], energy};
        }
        for (std::size_t first = 0; first < chains.size(); first += size) {
            const std::span family = std::span(chains).subspan(first, size);
            if (progress > 0.3 && step % 8 == 0) { // The worst chains start again from the best.
                std::ranges::stable_sort(family, {}, &Chain::energy);
                std::ranges::copy(family.first(size / 6), family.last(size / 6).begin());
            }
            for (std::size_t index = 0; index < size; ++index)
                points[first + index] = propose(family, family[index], temperature);
        }
    }
    return best;
}

} // namespace lehr
