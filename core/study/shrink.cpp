#include "core/study/shrink.h"

#include "core/export/stored_layer.h"
#include "core/model/names.h"
#include "core/study/plan_study.h"
#include "core/study/size_entry.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace lehr {
namespace {

constexpr std::size_t sizesAtOnce = 4;

struct Shape {
    std::string name;
    std::size_t weights = 0;
    std::size_t depth = 0;
};

Shape shapeOf(const std::vector<int>& hidden, const Dataset& dataset)
{
    std::size_t weights = 0;
    std::size_t fanIn = dataset.training.inputWidth;
    for (const std::size_t width : hidden)
        weights += (std::exchange(fanIn, width) + 1) * width;
    weights += (fanIn + 1) * dataset.training.outputWidth;
    return {hidden.empty() ? "none" : fmt::format("{}", fmt::join(hidden, ",")), weights, hidden.size()};
}

/// One and two hidden layers, with fewer weights than `limit`, in order of size. `growth` leads to the next width.
std::vector<Shape> shapesBelow(std::size_t limit, double growth, const Dataset& dataset)
{
    std::vector<Shape> shapes{shapeOf({}, dataset)};
    for (int width = 1; width <= 128; width = std::max(width + 1, static_cast<int>(std::lround(width * growth)))) {
        shapes.push_back(shapeOf({width}, dataset));
        if (width > 1)
            shapes.push_back(shapeOf({width, width}, dataset));
        if (width > 2 && growth == 1)
            shapes.push_back(shapeOf({width, (width + 1) / 2}, dataset));
    }
    std::erase_if(shapes, [&](const Shape& shape) { return shape.weights >= limit; });
    std::ranges::stable_sort(shapes, {}, &Shape::weights);
    return shapes;
}

StudySettings shrinkSettings(StudySettings settings)
{
    if (hasChipBudget(settings) && !settings.chip)
        throw InputError("A budget of flash or cycles needs a chip to count them on.");
    if (settings.flashBudget == 0U || settings.cycleBudget == 0U)
        throw InputError("A budget of flash or cycles must be above 0.");
    if (!settings.tolerance && settings.targetTolerances.empty() && !hasChipBudget(settings))
        throw InputError(
            "The search needs a tolerance, which is the error that is good enough, or a budget on a chip.");
    if (settings.tolerance && (!std::isfinite(*settings.tolerance) || *settings.tolerance < 0))
        throw InputError(fmt::format("The tolerance is {}; it must be a number from 0 up.", *settings.tolerance));
    for (const auto& [target, error] : settings.targetTolerances) {
        if (!std::isfinite(error) || error <= 0)
            throw InputError(fmt::format("The tolerance for {} is {}; it must be a number above 0.", target, error));
    }
    settings.subject = Subject::Topologies;
    settings.topologies.clear();
    settings.seeds = 1;
    if (!settings.seconds && !settings.rounds && !settings.steps)
        settings.rounds = defaultShrinkRounds;
    return settings;
}

Study planSizeSearch(const Project& project, const Dataset& dataset)
{
    Study study = planStudy(project, dataset);
    StudySettings& planned = study.settings;
    planned.tolerance = project.study.tolerance;
    planned.targetTolerances = project.study.targetTolerances;
    planned.chip = project.study.chip;
    planned.flashBudget = project.study.flashBudget;
    planned.cycleBudget = project.study.cycleBudget;
    return study;
}

class SizeSearch {
public:
    SizeSearch(const Project& project, const Dataset& dataset, const StudyHooks& hooks)
        : m_project(project)
        , m_dataset(dataset)
        , m_hooks(hooks)
        , m_study(planSizeSearch(project, dataset))
        , m_split(project, m_study, 0)
    {
        const Shape largest = shapeOf(project.design.hidden.value_or(suggestHiddenLayers(dataset)), dataset);
        m_ladder = shapesBelow(largest.weights, 1.5, dataset);
        m_ladder.push_back(largest);
    }

    Study run()
    {
        for (std::size_t first = 0; first < m_ladder.size() && !firstToEndTheClimb(); first += sizesAtOnce)
            train(std::span(m_ladder).subspan(first, std::min(sizesAtOnce, m_ladder.size() - first)));
        for (std::size_t limit = SIZE_MAX; firstToEndTheClimb() && weightsTried(*firstToEndTheClimb()) < limit;) {
            limit = weightsTried(*firstToEndTheClimb());
            refineBelow(limit);
        }
        if (m_study.settings.chip && m_project.options.weights == WeightFormat::Float)
            tryFormats();
        // A trainer or a rule that cannot work with integer weights is no news.
        std::erase_if(m_study.entries, [this](const StudyEntry& entry) {
            return entry.trials.empty() || (!entry.run && entry.options.weights != m_project.options.weights);
        });
        return m_study;
    }

private:
    /// Before any pruning.
    [[nodiscard]] std::size_t weightsTried(const StudyEntry& entry) const
    {
        return shapeOf(*entry.design.hidden, m_dataset).weights;
    }

    /// The smallest that meets the tolerance, or else the smallest of those that are all beyond the budget.
    [[nodiscard]] const StudyEntry* firstToEndTheClimb() const
    {
        const StudyEntry* tooLarge = nullptr;
        for (const StudyEntry& entry : m_study.entries) {
            if (meetsTolerance(m_study, entry))
                return &entry;
            if (entry.run)
                tooLarge = keepsToBudget(m_study, entry) ? nullptr : tooLarge ? tooLarge : &entry;
        }
        return tooLarge;
    }

    /// Whether a network of this depth has come near the tolerance, or else near the best.
    [[nodiscard]] bool isPromising(std::size_t depth) const
    {
        const double near = 1.5 * std::fmax(toleranceOf(m_study), validationErrorOf(*chosenSize(m_study)));
        return std::ranges::any_of(m_study.entries, [&](const StudyEntry& entry) {
            return entry.design.hidden->size() == depth && validationErrorOf(entry) <= near;
        });
    }

    /// Tries sizes that the ladder stepped over.
    void refineBelow(std::size_t weights)
    {
        std::vector<Shape> untried = shapesBelow(weights, 1, m_dataset);
        std::erase_if(untried, [&](const Shape& shape) {
            return 2 * shape.weights < weights || !isPromising(shape.depth)
                   || std::ranges::count(m_study.entries, shape.name, &StudyEntry::name) > 0;
        });
        std::vector<Shape> spread;
        const std::size_t count = std::min(sizesAtOnce, untried.size());
        for (std::size_t index = 1; index <= count; ++index)
            spread.push_back(untried[index * untried.size() / count - 1]);
        train(spread);
    }

    /// Coarser weights need more neurons, so each format gets the chosen size, and sizes with twice and four times its
    /// weights, as far as those could still be of use.
    void tryFormats()
    {
        for (const WeightFormat format : {WeightFormat::Int8, WeightFormat::Int4, WeightFormat::Ternary}) {
            const StudyEntry* chosen = chosenSize(m_study);
            if (!chosen)
                return;
            const bool isMet = meetsTolerance(m_study, *chosen) && keepsToBudget(m_study, *chosen);
            const std::size_t mostBytes =
                isMet ? chosen->cost.chip->flashBytes : m_study.settings.flashBudget.value_or(SIZE_MAX);
            std::vector<Shape> shapes{shapeOf(*chosen->design.hidden, m_dataset)};
            for (const Shape& shape : m_ladder) {
                if (shapes.size() < 3 && shape.weights >= 2 * shapes.back().weights
                    && shape.weights * bitsPerWeight(format) / 8 < mostBytes)
                    shapes.push_back(shape);
            }
            train(shapes, format);
        }
    }

    void train(std::span<const Shape> shapes, std::optional<WeightFormat> format = {})
    {
        if (shapes.empty() || m_hooks.stop.stop_requested())
            return;
        for (const Shape& shape : shapes) {
            StudyEntry& entry =
                m_study.entries.emplace_back(planEntry(m_project, m_dataset, m_study.settings, shape.name));
            // The best network is wanted here, not a fair race, so each device uses all the chains it has room for.
            entry.options.population = m_project.options.population;
            if (format) {
                entry.options.weights = *format;
                entry.name += fmt::format(" {}", nameOf(*format));
            }
        }
        m_study = runStudy(m_project, m_study, m_hooks);
        for (StudyEntry& entry : m_study.entries) {
            if (entry.run && std::isnan(errorBoundOf(entry)))
                finishSize(entry, m_split, m_study.settings);
        }
        std::ranges::stable_sort(m_study.entries, {}, [this](const StudyEntry& entry) {
            return std::fmin(sizeOf(m_study, entry), HUGE_VAL);
        });
    }

    const Project& m_project;
    const Dataset& m_dataset;
    const StudyHooks& m_hooks;
    Study m_study;
    StudySplit m_split;
    std::vector<Shape> m_ladder;
};

double ofOnlyTrial(const StudyEntry& entry, double Trial::* error)
{
    return entry.run && !entry.trials.empty() ? entry.trials.front().*error : notMeasured;
}

} // namespace

std::vector<int> generousHiddenLayers(const NetworkDesign& design, const Dataset& dataset)
{
    const std::vector<int> suggested = suggestHiddenLayers(dataset);
    const std::vector<int> own = design.hidden.value_or(suggested);
    return shapeOf(own, dataset).weights > shapeOf(suggested, dataset).weights ? own : suggested;
}

Study shrinkNetwork(const Project& project, const Dataset& dataset, const StudyHooks& hooks)
{
    Project search = project;
    search.study = shrinkSettings(project.study);
    return SizeSearch(search, dataset, hooks).run();
}

double toleranceOf(const Study& study)
{
    return study.settings.targetTolerances.empty() ? study.settings.tolerance.value_or(notMeasured) : 1;
}

double sizeOf(const Study& study, const StudyEntry& entry)
{
    if (!study.settings.chip)
        return static_cast<double>(entry.cost.weights);
    return entry.cost.chip ? static_cast<double>(entry.cost.chip->flashBytes) : notMeasured;
}

double validationErrorOf(const StudyEntry& entry)
{
    return ofOnlyTrial(entry, &Trial::validationError);
}

double errorBoundOf(const StudyEntry& entry)
{
    return ofOnlyTrial(entry, &Trial::validationBound);
}

double heldOutErrorOf(const StudyEntry& entry)
{
    return ofOnlyTrial(entry, &Trial::heldOutError);
}

bool meetsTolerance(const Study& study, const StudyEntry& entry)
{
    return errorBoundOf(entry) <= toleranceOf(study);
}

bool hasChipBudget(const StudySettings& settings)
{
    return settings.flashBudget || settings.cycleBudget;
}

bool keepsToBudget(const Study& study, const StudyEntry& entry)
{
    const StudySettings& settings = study.settings;
    const std::optional<ChipCost>& cost = entry.cost.chip;
    return !hasChipBudget(settings)
           || (cost && cost->flashBytes <= settings.flashBudget.value_or(SIZE_MAX)
               && cost->cycles <= settings.cycleBudget.value_or(SIZE_MAX));
}

bool meetsGoals(const Study& study, const StudyEntry& entry)
{
    return keepsToBudget(study, entry) && (std::isnan(toleranceOf(study)) || meetsTolerance(study, entry));
}

const StudyEntry* chosenSize(const Study& study)
{
    const StudyEntry* smallest = nullptr;
    const StudyEntry* closest = nullptr;
    for (const StudyEntry& entry : study.entries) {
        if (std::isnan(errorBoundOf(entry)))
            continue;
        smallest = smallest ? smallest : &entry;
        if (!keepsToBudget(study, entry))
            continue;
        if (meetsTolerance(study, entry))
            return &entry;
        if (!closest || validationErrorOf(entry) < validationErrorOf(*closest))
            closest = &entry;
    }
    return closest ? closest : smallest;
}

} // namespace lehr
