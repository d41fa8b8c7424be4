#include "core/compute/quench/quench_tables.h"

#include "core/compute/quench/eigenbases.h"
#include "core/compute/weight_layout.h"

namespace lehr {
namespace {

/// Where one basis and its lines of factors lie.
struct BasisPlace {
    int line;
    int size;
    int start;
};

template <class PlaceOf>
void addBlocks(BlockTable& table, const BasisPlace& first, const BasisPlace& second, const PlaceOf& placeOf)
{
    for (int i = 0; i < first.size; i += 4) {
        for (int j = 0; j < second.size; j += 4) {
            table.pairs.push_back({first.line + i, second.line + j});
            for (int k = 0; k < 16; ++k)
                table.places.push_back(i + k / 4 < first.size && j + k % 4 < second.size ? placeOf(i + k / 4, j + k % 4)
                                                                                         : -1);
        }
    }
}

} // namespace

QuenchTables::QuenchTables(const Problem& problem)
    : turns(1)
    , weightPairs(std::size_t{128} * divideUp(static_cast<int>(problem.topology.weightCount()), 128))
{
    const TileLines lines(problem);
    const WeightLayout layout(problem.topology);
    int momentCount = 0;
    const auto addBasis = [&](int firstSource, int sources, int size) {
        const BasisPlace place{4 * static_cast<int>(turns.size()), size, turns.back()[2] + turns.back()[1] + 1};
        for (int block = 0; block < divideUp(size, 4); ++block)
            turns.push_back({firstSource, sources, place.start + block * (sources + 1)});
        addBlocks(moments, place, place, [&](int i, int j) { return momentCount + i * size + j; });
        momentCount += size * size;
        return place;
    };

    const Eigenbases bases(problem.topology);
    for (std::size_t index = 0; const Eigenbases::LayerAxes& layer : bases.layers()) {
        const auto fanIn = static_cast<int>(layer.weights.columns);
        const auto width = static_cast<int>(layer.biases.rows);
        const BasisPlace inputs = addBasis(lines.values[index], fanIn, fanIn + 1);
        const BasisPlace deltas = addBasis(lines.deltas[++index % lines.deltas.size()], width, width);
        const auto indexOf = [&](int input, int unit) {
            return static_cast<int>(input < fanIn ? layer.weights.at(unit, input) : layer.biases.at(unit));
        };
        addBlocks(slopes, inputs, deltas, indexOf);
        for (int unit = 0; unit < width; ++unit) {
            units.push_back({unit, static_cast<int>(layout.positions[indexOf(0, unit)]), fanIn, width,
                             static_cast<int>(layer.weights.offset), static_cast<int>(layer.biases.offset),
                             inputs.start, deltas.start});
            for (int input = 0; input <= fanIn; ++input)
                weightPairs[indexOf(input, unit)] = {inputs.line + input, deltas.line + unit};
        }
    }
}

std::vector<float> QuenchTables::pack(const Eigenbases& bases) const
{
    std::vector<float> packed(std::size_t{4} * (turns.back()[2] + turns.back()[1] + 1));
    auto turn = turns.begin() + 1;
    for (const Eigenbases::LayerAxes& layer : bases.layers()) {
        for (const Eigen::MatrixXf* axes : {&layer.inputs, &layer.deltas}) {
            for (Eigen::Index axis = 0; axis < axes->cols(); ++axis) {
                for (Eigen::Index source = 0; source < axes->rows(); ++source)
                    packed[(turn[axis / 4][2] + source) * 4 + axis % 4] = (*axes)(source, axis);
            }
            turn += (axes->cols() + 3) / 4;
        }
    }
    return packed;
}

} // namespace lehr
