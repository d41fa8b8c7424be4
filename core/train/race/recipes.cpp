#include "core/train/race/recipes.h"

#include "core/data/directions.h"
#include "core/model/plan_input_stage.h"
#include "core/train/race/screening.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace lehr {
namespace {

/// With more inputs than this, most are often of no use. The first recipe then has input scales, with which the weight
/// decay can silence them, and the others read only those that seem to matter.
constexpr std::size_t manyInputs = 100;
constexpr std::size_t mostScreenedInputs = 64;

struct Recipe {
    std::vector<int> hidden; // Empty for a size that suits the table.
    const char* activation;
    bool inputScales;
    CurveRules curves;
};

std::vector<Recipe> allRecipes()
{
    return {{{}, defaultActivation, false, {}},      {{32, 32}, "swish", true, {17, 2}},
            {{32, 32}, "relu", true, {33, 1, true}}, {{32, 32, 32, 32}, "swish", true, {17, 1}},
            {{64, 64}, "relu", true, {49, 1}},       {{128, 128}, "swish", true, {17, 2}}};
}

void keepOnly(Topology& topology, const std::vector<int>& inputs)
{
    InputStage& stage = topology.stage;
    const auto isLeftOut = [&](int input) { return !std::ranges::binary_search(inputs, input); };
    std::erase_if(stage.curves, [&](const Curve& curve) { return isLeftOut(curve.input); });
    std::ranges::copy_if(topology.directInputs(), std::back_inserter(stage.indirect), isLeftOut);
    std::ranges::sort(stage.indirect);
}

} // namespace

std::vector<Topology> recipesFor(const Dataset& dataset, const NetworkDesign& design)
{
    const bool isImage = dataset.encoding.image.pixels() > 0;
    const bool isWide = dataset.encoding.inputs.size() > manyInputs && !isImage && dataset.encoding.bound.width == 0;
    const std::vector<int> telling = isWide ? tellingInputs(dataset.training, mostScreenedInputs) : std::vector<int>();
    const bool isMonotonic = !neuronDirections(dataset.encoding).empty(); // Then swish, with its dip, will not do.
    std::vector<Recipe> wanted = allRecipes();
    if (!telling.empty())
        wanted.insert(wanted.begin(), wanted.front());

    std::vector<Topology> recipes;
    for (Recipe& recipe : wanted) {
        const bool isScreened = !telling.empty() && !recipes.empty();
        NetworkDesign own = design;
        own.hidden = recipe.hidden.empty() ? suggestHiddenLayers(dataset) : recipe.hidden;
        if (own.activations.empty())
            own.activations = {isMonotonic && recipe.activation == std::string_view("swish") ? "elu"
                                                                                             : recipe.activation};
        own.inputScales |= (recipe.inputScales && !isImage) || isWide;
        Topology topology = makeTopology(own, dataset);
        recipe.curves.knots = design.curveKnots.value_or(isImage || (isWide && !isScreened) ? 0 : recipe.curves.knots);
        topology.stage = planInputStage(dataset, recipe.curves);
        if (isScreened)
            keepOnly(topology, telling);
        if (std::ranges::count(recipes, describeRecipe(topology), describeRecipe) == 0)
            recipes.push_back(std::move(topology));
    }
    return recipes;
}

std::string describeRecipe(const Topology& recipe)
{
    const InputStage& stage = recipe.stage;
    const bool replaces = std::ranges::any_of(
        stage.curves, [&](const Curve& curve) { return std::ranges::binary_search(stage.indirect, curve.input); });
    const std::string inputs =
        recipe.readCount() < recipe.inputCount ? fmt::format("only {} inputs", recipe.readCount()) : "the inputs";
    return fmt::format("hidden layers of {} neurons with {}{}", fmt::join(recipe.hiddenWidths(), ", "),
                       recipe.layers.front().activation.text(),
                       replaces                ? ", and learned curves in place of " + inputs
                       : !stage.curves.empty() ? ", and learned curves beside " + inputs
                       : recipe.hasInputScales ? ", and learned scales on " + inputs
                                               : "");
}

double costOf(const Topology& recipe)
{
    return static_cast<double>(recipe.multiplyAddCount() + 2 * recipe.curveHeights().size() + 10 * recipe.neuronCount())
           + 80.0 * recipe.stage.embeddedCount();
}

} // namespace lehr
