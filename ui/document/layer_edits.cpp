#include "ui/document/layer_edits.h"

#include <algorithm>

namespace lehr {
namespace {

constexpr int firstLayerWidth = 8;

bool allAlike(const std::vector<std::string>& activations)
{
    return std::ranges::adjacent_find(activations, std::not_equal_to()) == activations.end();
}

template <typename T>
void moveElement(std::vector<T>& items, int from, int to)
{
    T item = std::move(items[from]);
    items.erase(items.begin() + from);
    items.insert(items.begin() + to, std::move(item));
}

} // namespace

int LayerEdits::hiddenCount() const
{
    return static_cast<int>(m_document.explicitDesign().hidden->size());
}

int LayerEdits::width(int layer) const
{
    return m_document.explicitDesign().hidden->at(layer);
}

bool LayerEdits::isActivationOpen() const
{
    const Project& project = m_document.project();
    return project.design.activations.empty() && isAutomatic(project.design, project.options);
}

std::optional<std::string> LayerEdits::activation(int layer) const
{
    const NetworkDesign& design = m_document.project().design;
    if (layer != allHiddenLayers)
        return layer < hiddenCount() ? m_document.explicitDesign().activations[layer] : design.outputActivation;
    if (!allAlike(design.activations))
        return std::nullopt;
    return !design.activations.empty() ? design.activations.front() : isActivationOpen() ? "" : defaultActivation;
}

void LayerEdits::insert(int position) const
{
    if (hiddenCount() >= maximumHiddenLayers)
        return;
    const int neighbour = std::max(position - 1, 0);
    const int newWidth = hiddenCount() > 0 ? width(neighbour) : firstLayerWidth;
    const std::string text = activation(hiddenCount() > 0 ? neighbour : allHiddenLayers).value_or(defaultActivation);
    change(tr("Insert Layer"), Document::Step::Single, [&](auto& widths, auto& activations) {
        widths.insert(widths.begin() + position, newWidth);
        activations.insert(activations.begin() + position, text);
    });
}

void LayerEdits::remove(int layer) const
{
    change(tr("Delete Layer"), Document::Step::Single, [&](auto& widths, auto& activations) {
        widths.erase(widths.begin() + layer);
        if (!widths.empty()) // The last layer's activation is kept for the next.
            activations.erase(activations.begin() + layer);
    });
}

void LayerEdits::move(int from, int to, Document::Step step) const
{
    change(tr("Move Layer"), step, [&](auto& widths, auto& activations) {
        moveElement(widths, from, to);
        moveElement(activations, from, to);
    });
}

void LayerEdits::setWidth(int layer, int width, Document::Step step) const
{
    change(tr("Set Layer Width"), step,
           [&](auto& widths, auto&) { widths[layer] = std::clamp(width, 1, maximumLayerWidth); });
}

void LayerEdits::setActivation(int layer, const std::string& text, Document::Step step) const
{
    const QString name = tr("Set Activation");
    NetworkDesign without = m_document.project().design;
    without.activations.clear();
    if (layer == allHiddenLayers && text.empty() && isAutomatic(without, m_document.project().options))
        m_document.edit(name, [&](Project& project) { project.design = without; }, step);
    else if (layer == allHiddenLayers)
        m_document.edit(name, [&](Project& project) { project.design.activations = {text}; }, step);
    else if (layer == hiddenCount())
        m_document.edit(name, [&](Project& project) { project.design.outputActivation = text; }, step);
    else
        change(name, step, [&](auto&, auto& activations) { activations[layer] = text; });
}

void LayerEdits::makeAutomatic() const
{
    m_document.edit(tr("Let Lehr Choose the Network"), [](Project& project) {
        project.design.hidden.reset();
        project.design.activations.clear();
        project.options.average.reset();
    });
}

void LayerEdits::change(const QString& name, Document::Step step,
                        const std::function<void(std::vector<int>&, std::vector<std::string>&)>& edit) const
{
    NetworkDesign design = m_document.explicitDesign();
    edit(*design.hidden, design.activations);
    if (design == m_document.explicitDesign())
        return;
    if (!design.activations.empty() && allAlike(design.activations))
        design.activations.resize(1);
    m_document.edit(name, [&](Project& project) { project.design = design; }, step);
}

} // namespace lehr
