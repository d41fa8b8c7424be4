#include "ui/canvas/network_sketch.h"

#include "core/data/transform.h"
#include "core/insight/learned_curves.h"
#include "ui/common/text.h"
#include "ui/document/document.h"
#include "ui/document/wording.h"

namespace lehr {
namespace {

constexpr int mostSpeltOutInputs = 16;

/// With `starts`, they are inputs, and it gets the first neuron of each.
QStringList nodeNames(const std::vector<Feature>& features, std::vector<int>* starts = nullptr,
                      bool joinsLevels = false)
{
    QStringList names;
    int neuron = 0;
    const auto add = [&](const QString& name, int width) {
        names << name;
        if (starts)
            starts->push_back(std::exchange(neuron, neuron + width));
    };
    for (const Feature& feature : features) {
        const QString name = toQString(feature.name);
        if (feature.isEmbedded || (joinsLevels && feature.isCategory())) {
            add(QString("%1 (%2)").arg(name, formatCount(feature.levels.size())), feature.width());
            continue;
        }
        for (const std::string_view part :
             feature.isCategory() ? std::vector<std::string_view>() : neuronNamesOf(feature))
            add(part.empty() ? name : name + ": " + toQString(part), 1);
        for (const std::string& level : feature.levels)
            add(starts ? name + ": " + levelLabel(level) : levelLabel(level), 1);
    }
    if (starts)
        starts->push_back(neuron);
    return names;
}

QStringList inputNodeNames(const Encoding& encoding, std::vector<int>& starts)
{
    QStringList names = nodeNames(encoding.inputs, &starts, encoding.inputWidth() > mostSpeltOutInputs);
    for (const DerivedInput& derived : encoding.derived) {
        names << toQString(derived.feature.name);
        starts.push_back(starts.back() + 1);
    }
    if (encoding.bound.width == 0)
        return names;
    // The network reads the bound vector, and not the categories' own neurons.
    for (std::size_t input = 0; input < encoding.inputs.size(); ++input) {
        const auto node = std::ranges::find(starts, encoding.firstNeuronOf(input));
        if (encoding.inputs[input].isCategory()) {
            names.removeAt(node - starts.begin());
            starts.erase(node);
        }
    }
    starts.push_back(encoding.inputWidth());
    return names << QObject::tr("bound categories (%1)").arg(encoding.bound.width);
}

} // namespace

NetworkSketch NetworkSketch::of(const Document& document)
{
    const auto run = document.currentRun();
    if (!document.dataset() && !run)
        return {};
    const Encoding& encoding = document.dataset() ? document.dataset()->encoding : run->model.encoding;
    const NetworkDesign design = document.explicitDesign();

    const Model* const automatic = document.automaticModel();
    const auto unread = encoding.bound.width > 0 ? std::ranges::count_if(encoding.inputs, &Feature::isCategory) : 0;
    NetworkSketch sketch{.widths = {encoding.inputWidth() - static_cast<int>(unread)},
                         .activations = {QString()},
                         .outputNames = nodeNames(encoding.targets),
                         .hasInputScales = automatic ? automatic->lead().topology.hasInputScales : design.inputScales};
    sketch.inputNames = inputNodeNames(encoding, sketch.inputStarts);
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

double NetworkSketch::weightOf(const Model& model, int layer, int unit, int from) const
{
    const std::vector<float>& values = model.lead().members.front().values;
    const Topology& topology = model.lead().topology;
    if (layer > 0)
        return values[topology.weights(layer).at(unit, from)];
    double largest = 0;
    for (int input = inputStarts[from]; input < inputStarts[from + 1]; ++input)
        largest = std::ranges::max(largest, strengthOfInput(topology, values, input, unit), {},
                                   [](double weight) { return std::abs(weight); });
    return largest;
}

bool NetworkSketch::depicts(const Model& model) const
{
    const auto isNamedSo = [](const Layer& layer, const QString& name) {
        return name.isEmpty() || name == "softmax" ? layer.activation.isIdentity()
                                                   : name == activationLabel(layer.activation.text());
    };
    if (!std::ranges::equal(model.lead().topology.layers, activations.mid(1), isNamedSo))
        return false;
    std::vector<int> starts;
    return hasInputScales == model.lead().topology.hasInputScales
           && std::ranges::equal(model.lead().topology.layers, std::span(widths).subspan(1), {}, &Layer::width)
           && inputNames == inputNodeNames(model.encoding, starts) && starts == inputStarts
           && outputNames == nodeNames(model.encoding.targets);
}

} // namespace lehr
