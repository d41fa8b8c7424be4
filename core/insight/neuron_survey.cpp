#include "core/insight/neuron_survey.h"

#include "core/insight/row_selection.h"
#include "core/model/reference.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace lehr {
namespace {

constexpr double leastLiveSpread = 1e-4;
constexpr double saturatedShare = 0.9;

/// Below this slope the function counts as flat. 0 for one that is flat everywhere, which cannot saturate.
double flatSlope(const Expression& activation)
{
    double steepest = 0;
    for (int step = -20; step <= 20; ++step)
        steepest = std::max(steepest, std::abs(activation.slope(step / 10.0 + 0.01)));
    return 0.03 * steepest;
}

void surveyRows(NeuronSurvey& survey, const Model& model, const Samples& rows)
{
    const std::vector<Layer> layers = withConstantsFixed(model).lead().topology.layers;
    const double rowShare = 1.0 / static_cast<double>(rows.rowCount());
    std::vector<double> flat;
    std::vector<std::vector<double>> plateauShares;
    for (const Layer& layer : layers) {
        survey.emplace_back(layer.width, NeuronActivity{HUGE_VAL, -HUGE_VAL});
        plateauShares.emplace_back(layer.width);
        flat.push_back(flatSlope(layer.activation));
    }
    ReferencePass pass(model.lead().topology);
    for (std::size_t row = 0; row < rows.rowCount(); ++row) {
        pass.run(model.lead().members.front().values,
                 std::span(rows.inputs).subspan(row * rows.inputWidth, rows.inputWidth));
        for (std::size_t layer = 0; layer < layers.size(); ++layer) {
            for (int unit = 0; unit < layers[layer].width; ++unit) {
                const double value = pass.values(layer)[unit];
                const double sum = pass.sums(layer)[unit];
                NeuronActivity& neuron = survey[layer][unit];
                neuron.lowest = std::min(neuron.lowest, value);
                neuron.highest = std::max(neuron.highest, value);
                neuron.mean += rowShare * value;
                // A rectifier that is off, or a bell at its peak, is flat without being saturated.
                if (std::abs(sum) > 1 && std::abs(value) > 0.5
                    && std::abs(layers[layer].activation.slope(sum)) < flat[layer]) {
                    plateauShares[layer][unit] += rowShare;
                }
            }
        }
    }
    for (std::size_t layer = 0; layer + 1 < layers.size(); ++layer) {
        for (int unit = 0; unit < layers[layer].width; ++unit) {
            NeuronActivity& neuron = survey[layer][unit];
            if (plateauShares[layer][unit] >= saturatedShare)
                neuron.state = NeuronActivity::State::Saturated;
            else if (neuron.highest - neuron.lowest < leastLiveSpread)
                neuron.state = NeuronActivity::State::Dead;
        }
    }
}

void surveyResponses(NeuronSurvey& survey, const Model& model, const Samples& rows)
{
    const int width = rows.inputWidth;
    std::array lowest{HUGE_VALF, HUGE_VALF};
    std::array highest{-HUGE_VALF, -HUGE_VALF};
    for (std::size_t index = 0; index < rows.inputs.size(); ++index) {
        lowest[index % width] = std::min(lowest[index % width], rows.inputs[index]);
        highest[index % width] = std::max(highest[index % width], rows.inputs[index]);
    }
    ReferencePass pass(model.lead().topology);
    for (int down = 0; down < (width == 2 ? responseSide : 1); ++down) {
        for (int across = 0; across < responseSide; ++across) {
            const std::array inputs{std::lerp(lowest[0], highest[0], static_cast<float>(across) / (responseSide - 1)),
                                    std::lerp(highest[1], lowest[1], static_cast<float>(down) / (responseSide - 1))};
            pass.run(model.lead().members.front().values, std::span(inputs).first(width));
            for (std::size_t layer = 0; layer < survey.size(); ++layer) {
                for (std::size_t unit = 0; unit < survey[layer].size(); ++unit)
                    survey[layer][unit].response.push_back(static_cast<float>(pass.values(layer)[unit]));
            }
        }
    }
}

} // namespace

NeuronSurvey surveyNeurons(const Model& model, const Samples& samples)
{
    const Samples rows =
        thinned(samples, std::clamp<std::size_t>(1'000'000 / model.lead().topology.weightCount(), 32, 300));
    NeuronSurvey survey;
    surveyRows(survey, model, rows);
    if (rows.inputWidth <= 2)
        surveyResponses(survey, model, rows);
    return survey;
}

} // namespace lehr
