#include "core/export/stored_layer.h"
#include "core/export/writers.h"

#include <nlohmann/json.hpp>

namespace lehr {
namespace {

using ExportJson = nlohmann::ordered_json;

ExportJson featuresAsJson(const std::vector<Feature>& features)
{
    ExportJson list = ExportJson::array();
    for (const Feature& feature : features) {
        ExportJson& entry = list.emplace_back(ExportJson{{"name", feature.name}});
        if (feature.isCategory()) {
            entry["levels"] = feature.levels;
            continue;
        }
        entry["min"] = feature.minimum;
        entry["max"] = feature.maximum;
        entry["log"] = feature.isLog;
        entry["offset"] = feature.offset;
        entry["scale"] = feature.scale;
    }
    return list;
}

ExportJson numbersAsJson(std::span<const float> values, bool areWhole)
{
    ExportJson list = ExportJson::array();
    for (const float value : values)
        list.push_back(areWhole ? ExportJson(static_cast<int>(value)) : ExportJson(shortestDouble(value)));
    return list;
}

ExportJson networkAsJson(const Model& model, std::size_t member)
{
    ExportJson layers = ExportJson::array();
    for (std::size_t layer = 0; layer < model.topology.layers.size(); ++layer) {
        const StoredLayer stored(model, member, layer);
        ExportJson& entry = layers.emplace_back(ExportJson{{"scale", shortestDouble(stored.scale)}});
        for (int unit = 0; unit < stored.width; ++unit)
            entry["weights"].push_back(numbersAsJson(stored.weightsOf(unit), model.format != WeightFormat::Float));
        entry["biases"] = numbersAsJson(stored.biases, false);
    }
    return layers;
}

/// In the activation language, with any preset spelt out.
std::string spelledOut(const Expression& activation)
{
    const std::string text = TapePrinter(Language::Plain).printInline(activation.valueTape(), {"x"}).text;
    return text.size() <= maximumExpressionLength ? text : activation.text();
}

} // namespace

std::string writeJsonModel(const ExportPlan& plan)
{
    const Model& model = plan.model;
    ExportJson json;
    json["comment"] = plan.description;
    json["version"] = 1;
    json["name"] = plan.options.name;
    json["task"] = nameOf(model.encoding.task);
    json["clamp"] = plan.options.clamp;
    json["inputs"] = featuresAsJson(model.encoding.inputs);
    json["targets"] = featuresAsJson(model.encoding.targets);
    for (const Layer& layer : model.topology.layers)
        json["layers"].push_back({{"width", layer.width}, {"activation", spelledOut(layer.activation)}});
    json["softmax"] = model.topology.softmax;
    json["weight_format"] = nameOf(model.format);
    for (std::size_t member = 0; member < model.members.size(); ++member)
        json["networks"].push_back(networkAsJson(model, member));
    return json.dump(2, ' ', false, ExportJson::error_handler_t::replace) + '\n';
}

} // namespace lehr
