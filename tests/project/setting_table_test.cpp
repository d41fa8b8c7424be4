#include "core/settings/repeat_command.h"
#include "core/settings/setting_checks.h"
#include "tests/support/errors.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <fstream>
#include <regex>
#include <set>

namespace lehr::test {
namespace {

RunSettings settingsFrom(const std::vector<GivenSetting>& given)
{
    RunSettings settings;
    applySettings(settings, given);
    return settings;
}

TEST(SettingTable, TheManualHasEachSettingAsTheHelpGivesIt)
{
    std::ifstream file(LEHR_TESTS_DIR "/../docs/command-line.md");
    const std::string manual{std::istreambuf_iterator<char>(file), {}};
    for (const Setting* setting : allSettings()) {
        if (!setting->name)
            continue;
        const std::string value = std::regex_replace(valueNameOf(*setting), std::regex("\\|"), "\\|");
        const std::string row =
            fmt::format("| `--{}{}{}` | {} |\n", setting->name, value.empty() ? "" : " ", value, fullHelpOf(*setting));
        EXPECT_NE(manual.find(row), std::string::npos) << "docs/command-line.md lacks this row:\n" << row;
    }
}

TEST(SettingTable, NamesAndKeysAreUniqueAndEveryChoiceComesBack)
{
    std::set<std::string> names;
    std::set<std::string> keys;
    for (const Setting* setting : allSettings()) {
        EXPECT_TRUE(!setting->name || names.insert(setting->name).second) << setting->label;
        EXPECT_TRUE(!setting->key || keys.insert(setting->key).second) << setting->label;
        for (const SettingChoice& choice : choicesOf(*setting)) {
            const Texts texts = choice.text.empty() ? Texts() : Texts{choice.text};
            RunSettings settings;
            assignTexts(*setting, settings, texts);
            EXPECT_EQ(textsOf(*setting, settings), texts) << setting->label;
        }
    }
}

TEST(SettingTable, TakesWordsListsAndWhatTheyImply)
{
    const RunSettings settings = settingsFrom({{"split-seed", {"3"}},
                                               {"seed", {"7"}},
                                               {"regularise", {"off"}},
                                               {"split", {"group:a:b"}},
                                               {"ignore", {"p, q", "r"}},
                                               {"hidden", {"none"}},
                                               {"separator", {"tab"}}});
    EXPECT_EQ(settings.data.splitSeed, 3U);
    EXPECT_EQ(settings.options.weightDecay, 0);
    EXPECT_EQ(settings.data.groupColumn, "a:b");
    EXPECT_EQ(settings.data.ignored, Texts({"p", "q", "r"}));
    EXPECT_EQ(settings.design.hidden, std::vector<int>());
    EXPECT_EQ(repeatReading(settings.reading), Texts({"--separator", "tab"}));
    EXPECT_EQ(settingsFrom({{"seed", {"7"}}}).data.splitSeed, 7U);
    EXPECT_THAT(refusalOf([] { return settingsFrom({{"batchh", {"7"}}}); }), testing::HasSubstr("Did you mean batch?"));
    EXPECT_THAT(refusalOf([] { return settingsFrom({{"batch", {"7.5"}}}); }), testing::HasSubstr("a whole number"));
}

TEST(SettingTable, ASettingThatHasNoEffectIsReported)
{
    const std::vector<std::pair<GivenSetting, const char*>> users{
        {{"l1", {"0.1"}}, "adam"},      {{"learning-rate", {"0.1"}}, "sgd"},  {{"batch", {"64"}}, "adam"},
        {{"momentum", {"0.5"}}, "sgd"}, {{"weight-range", {"2"}}, "classic"}, {{"schedule", {"step"}}, "adam"},
        {{"shuffle", {"off"}}, "adam"}, {{"coefficients", {"9"}}, "evolve"}};
    for (const auto& [given, trainer] : users) {
        EXPECT_THAT(sentencesOf(unusedSettings(settingsFrom({given}), {&given, 1})),
                    testing::ElementsAre(testing::HasSubstr("--" + given.name)));
        EXPECT_THAT(unusedSettings(settingsFrom({given, {"trainer", {trainer}}}), {&given, 1}), testing::IsEmpty());
    }
}

} // namespace
} // namespace lehr::test
