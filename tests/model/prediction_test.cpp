#include "core/model/prediction.h"

#include "core/compute/apply_model.h"
#include "core/model/predictions_csv.h"
#include "tests/model/small_models.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

namespace lehr::test {
namespace {

std::string csvFor(const Model& model, std::vector<Column> columns)
{
    return predictionsCsv(model.encoding, applyModel(model, {"t", std::move(columns)}));
}

TEST(Prediction, MatchesColumnsByNameAndWritesNineDigits)
{
    Model model = lineModel();
    EXPECT_EQ(csvFor(model, {numbers("other", {7, 7}), numbers("x", {2, -5})}), "y\n12\n-2\n");
    model.encoding.targets[0].offset = 1.0 / 3;
    EXPECT_EQ(csvFor(model, {numbers("x", {1})}), "y\n0.333333333\n");
    EXPECT_THROW(csvFor(model, {numbers("other", {7})}), InputError);
}

TEST(Prediction, KeepsTheLineOfARowItCannotPredict)
{
    Model model = lineModel();
    model.encoding.missing = MissingInputs::Drop;
    model.lead().topology.layers[0].activation = Expression::parse("sqrt(x)");
    EXPECT_EQ(csvFor(model, {numbers("x", {std::nan(""), 3, 0, 1})}), "y\n\"\"\n14\n\"\"\n10\n");

    Model classifier = signModel({"a", "b"});
    classifier.encoding.missing = MissingInputs::Drop;
    EXPECT_EQ(csvFor(classifier, {numbers("x", {std::nan(""), 0})}), "kind,kind:a,kind:b\n,,\na,0.5,0.5\n");
}

TEST(Prediction, AveragesProbabilitiesOverTheMembers)
{
    Model model = signModel({"a", "b"});
    model.lead().members.push_back({{0, 0, 0, 0}});
    const Predictions predictions = applyModel(model, {"t", {numbers("x", {std::log(3.0)})}});
    EXPECT_NEAR(predictions.row(0)[1], (0.75 + 0.5) / 2, 1e-7);
    EXPECT_EQ(predictions.classOf(0), 1U);
}

TEST(Prediction, KeepsRowsInOrderAcrossThreads)
{
    // Enough work for several threads: 512 identity neurons, each passing on 1/512 of the input.
    Model model = lineModel();
    model.lead().topology.layers.insert(model.lead().topology.layers.begin(), {512, Expression()});
    std::vector<float>& weights = model.lead().members[0].values;
    weights.assign(model.lead().topology.weightCount(), 0);
    std::fill_n(weights.begin(), 512, 1.0F);
    std::fill_n(weights.begin() + 1024, 512, 1.0F / 512);
    Column x = numbers("x", std::vector<double>(1001));
    std::iota(x.values.begin(), x.values.end(), 0);

    const Predictions predictions = applyModel(model, {"t", {x}});
    for (std::size_t row = 0; row < x.values.size(); ++row)
        ASSERT_EQ(predictions.row(row)[0], 8 + 2 * x.values[row]);
}

TEST(Prediction, CsvKeepsTextAsText)
{
    EXPECT_EQ(csvFor(signModel({"=1+1", "a,\"b\""}), {numbers("x", {-1000, 1000})}),
              "kind,kind:=1+1,\"kind:a,\"\"b\"\"\"\n'=1+1,1,0\n\"a,\"\"b\"\"\",0,1\n");
    EXPECT_EQ(csvTextCell("@sum"), "'@sum");
    EXPECT_EQ(csvTextCell("-1+2"), "'-1+2");
    EXPECT_EQ(csvTextCell("-1"), "-1");
}

} // namespace
} // namespace lehr::test
