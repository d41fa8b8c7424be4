#include "core/model/design.h"
#include "core/model/names.h"
#include "core/model/training_options.h"
#include "core/settings/setting_checks.h"
#include "tests/model/small_models.h"

#include <gmock/gmock.h>

#include <cmath>

namespace lehr::test {
namespace {

auto isRefusedWith(const std::string& message)
{
    return testing::ThrowsMessage<InputError>(testing::HasSubstr(message));
}

Topology classifierOf(const NetworkDesign& design)
{
    return makeTopology(design, datasetOf({numbers("x", {1, 2, 4}), categories("kind", {0, 1, 2}, {"a", "b", "c"})}));
}

TEST(Design, TakesOneActivationOrOneALayer)
{
    const Topology each = classifierOf({{{4, 5}}, {"relu", "sin(x)"}});
    EXPECT_EQ(each.shape(), "1:4:5:3");
    EXPECT_EQ(each.layers[1].activation.text(), "sin(x)");
    EXPECT_TRUE(each.softmax);
    EXPECT_EQ(classifierOf({{{4, 5}}, {"relu"}}).layers[1].activation.text(), "relu");
    EXPECT_EQ(classifierOf({std::vector<int>()}).shape(), "1:3");
    EXPECT_EQ(classifierOf({}).shape(), "1:16:16:3");
    EXPECT_FALSE(classifierOf({.outputActivation = "sigmoid"}).softmax);
}

TEST(Design, RefusesWhatCannotBeBuilt)
{
    const std::pair<NetworkDesign, const char*> faults[] = {
        {{{{4, 0}}}, "Hidden layer 2 has 0 neurons"}, {{std::vector(33, 1)}, "at most 32"},
        {{{{8000, 8000}}}, "at most 20000000"},       {{{{4, 4, 4}}, {"x", "x"}}, "2 activations for 3 hidden layers"},
        {{{{4, 4}}, {"2x"}}, "Did you mean 2*x?"},
    };
    for (const auto& fault : faults)
        EXPECT_THAT([&] { classifierOf(fault.first); }, isRefusedWith(fault.second));
}

TEST(TrainingOptions, NameTheSettingItsValueAndTheRule)
{
    EXPECT_NO_THROW(validate({}));
    EXPECT_NO_THROW(validate({.weightDecay = 0, .stopError = 0}));
    const std::pair<TrainingOptions, const char*> faults[] = {
        {{.population = 0}, "The population is 0; it must be from 1 to 1000000."},
        {{.cooling = 0.9}, "The cooling is 0.9; it must be more than 1."},
        {{.startTemperature = 1, .stopTemperature = 2}, "at most the start temperature, 1."},
        {{.weightDecay = -1}, "The weight decay is -1; it must be at least 0."},
        {{.seconds = std::nan("")}, "The time is nan; it must be a finite number."},
        {{.rounds = 0}, "The number of rounds is 0"},
        {{.devices = ""}, "No device is chosen"},
    };
    for (const auto& fault : faults)
        EXPECT_THAT([&] { validate(fault.first); }, isRefusedWith(fault.second));
}

TEST(Names, GoBothWaysAndListTheChoices)
{
    EXPECT_EQ(nameOf(Loss::CrossEntropy), "cross-entropy");
    EXPECT_EQ(parseName<Trainer>("lm"), Trainer::LevenbergMarquardt);
    EXPECT_THAT([] { return parseName<Moves>("wild", "--moves"); },
                isRefusedWith("--moves is \"wild\"; it must be one of: auto, guided, blind."));
}

} // namespace
} // namespace lehr::test
