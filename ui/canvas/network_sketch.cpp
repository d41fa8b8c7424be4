#include "ui/canvas/network_sketch.h"

#include "core/data/transform.h"
#include "ui/common/text.h"
#include "ui/document/document.h"
#include "ui/document/wording.h"

namespace lehr {
namespace {

QStringList neuronNames(const std::vector<Feature>& features, bool areTargets)
{
    QStringList names;
    for (const Feature& feature : features) {
        if (feature.isEmbedded) {
            names << toQString(feature.name);
            continue;
        }
        for (const std::string_view part :
             feature.isCategory() ? std::vector<std::string_view>() : neuronNamesOf(feature))
            names << toQString(feature.name) + (part.empty() ? QString() : ": " + toQString(part));
        for (const std::string& level : feature.levels)
            names << (areTargets ? levelLabel(level) : toQString(feature.name) + ": " + levelLabel(level));
    }
    return names;
}

} // namespace

NetworkSketch NetworkSketch::of(const Document& document)
{
    const auto run = document.currentRun();
    if (!document.dataset() && !run)
        return {};
    const Encoding& encoding = document.dataset() ? document.dataset()->encoding : run->model.encoding;
    const NetworkDesign design = document.explicitDesign();

    NetworkSketch sketch{{encoding.inputWidth()},
                         {QString()},
                         neuronNames(encoding.inputs, false),
                         neuronNames(encoding.targets, true),
                         document.automaticModel() ? document.automaticModel()->lead().topology.hasInputScales
                                                   : design.inputScales};
    for (std::size_t layer = 0; layer < design.hidden->size(); ++layer) {
        sketch.widths.push_back((*design.hidden)[layer]);
        sketch.activations << activationLabel(design.activations[layer]);
    }
    sketch.widths.push_back(encoding.outputWidth());
    if (!design.outputActivation.empty())
        sketch.activations << activationLabel(design.outputActivation);
    else
        sketch.activations << (encoding.task == Task::Classification ? QStringLiteral("softmax") : QString());
    return sketch;
}

std::size_t NetworkSketch::weightCount() const
{
    Topology topology{.hasInputScales = hasInputScales};
    for (const int width : widths) {
        if (topology.inputCount == 0)
            topology.inputCount = width;
        else
            topology.layers.push_back({width});
    }
    return topology.weightCount();
}

QString NetworkSketch::shape(const QString& separator) const
{
    QStringList parts;
    for (const int width : widths)
        parts << QString::number(width);
    return parts.join(separator);
}

bool NetworkSketch::depicts(const Model& model) const
{
    const auto isNamedSo = [](const Layer& layer, const QString& name) {
        return name.isEmpty() || name == "softmax" ? layer.activation.isIdentity()
                                                   : name == activationLabel(layer.activation.text());
    };
    if (!std::ranges::equal(model.lead().topology.layers, activations.mid(1), isNamedSo))
        return false;
    return hasInputScales == model.lead().topology.hasInputScales
           && shape(":") == toQString(model.lead().topology.shape())
           && inputNames == neuronNames(model.encoding.inputs, false)
           && outputNames == neuronNames(model.encoding.targets, true);
}

} // namespace lehr
