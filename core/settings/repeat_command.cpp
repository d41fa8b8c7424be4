#include "core/settings/repeat_command.h"

#include "core/data/text.h"
#include "core/settings/setting_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

/// The settings that differ from their defaults, and those that are named.
std::vector<std::string> optionWords(const RunSettings& settings,
                                     std::initializer_list<std::string_view> spelledOut = {})
{
    std::vector<std::string> words;
    for (const Setting* setting : allSettings()) {
        if (!setting->name || !setting->key
            || (hasDefaultValue(*setting, settings) && !isAmong(setting->name, spelledOut)))
            continue;
        const std::string option = fmt::format("--{}", setting->name);
        for (const std::string& text : givenTextsOf(*setting, settings)) {
            if (valueNameOf(*setting).empty())
                words.push_back(option);
            else if (text.starts_with('-')) // It would be taken for an option.
                words.push_back(fmt::format("{}={}", option, text));
            else
                words.insert(words.end(), {option, text});
        }
    }
    return words;
}

bool wasPlannedByRounds(const Run& run)
{
    return run.options.rounds && run.summary.outcome != Outcome::Stopped
           && (run.summary.outcome == Outcome::Reached || run.summary.seconds < run.options.seconds.value_or(HUGE_VAL));
}

std::string quotedForShell(const std::string& word)
{
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/";
    if (!word.empty() && word.find_first_not_of(plain) == std::string::npos)
        return word;
#ifdef _WIN32
    constexpr char quote = '"';
    constexpr std::string_view escaped = "\"\"";
#else
    constexpr char quote = '\'';
    constexpr std::string_view escaped = "'\\''";
#endif
    std::string text(1, quote);
    for (const char character : word)
        text += character == quote ? escaped : std::string_view(&character, 1);
    return text + quote;
}

} // namespace

std::vector<std::string> repeatOptions(const Run& run, bool hasTestTable)
{
    // An example brings a target, a held-out share and layers of its own, so those are always spelt out.
    RunSettings settings = settingsOf(run);
    settings.data.targets.clear();
    for (const Feature& target : run.model.encoding.targets)
        settings.data.targets.push_back(target.name);
    if (hasTestTable)
        settings.data.holdout = DataOptions().holdout;
    if (!isAutomatic(run.design, run.options)) {
        settings.design.hidden = run.model.lead().topology.hiddenWidths();
        if (settings.design.activations.empty())
            settings.design.activations = {defaultActivation};
    }
    settings.options.seconds.reset();
    if (!wasPlannedByRounds(run))
        settings.options.rounds = std::max<std::int64_t>(run.summary.rounds, 1);
    const bool hasOwnSplit = settings.data.splitSeed != settings.options.seed;
    if (!hasOwnSplit)
        settings.data.splitSeed = DataOptions().splitSeed;
    return optionWords(settings, {"seed", hasTestTable ? "" : "holdout", hasOwnSplit ? "split-seed" : ""});
}

std::vector<std::string> repeatReading(const ReadingOptions& reading)
{
    RunSettings settings{.reading = reading};
    settings.reading.labels.reset(); // It is a path, which may be private.
    return optionWords(settings);
}

std::vector<std::string> repeatCaveats(const Run& run)
{
    std::vector<std::string> caveats;
    if (run.minimisedFreeRun)
        caveats.emplace_back("The run was trained on its free run; the command gives a model to start that from.");
    else if (run.wasTrainedOn)
        caveats.emplace_back("The run trained on from earlier weights; the command starts afresh.");
    if (run.wasDistilled)
        caveats.emplace_back("The run imitated an automatic model; the command learns from the table.");
    if (run.rows.isInherited)
        caveats.emplace_back("The run kept an earlier run's held-out rows; the command draws them anew.");
    if (run.wasSteered)
        caveats.emplace_back("The run was steered while it went.");
    if (std::ranges::count_if(run.summary.devices, [](const DeviceShare& device) { return device.share > 0; }) > 1)
        caveats.emplace_back("Several devices shared the work, and agree only statistically.");
    if (run.summary.outcome == Outcome::Stopped)
        caveats.emplace_back("The run was stopped early; the command plans its cooling for that many rounds.");
    else if (!wasPlannedByRounds(run))
        caveats.emplace_back("The run planned its cooling by the clock; the command plans it by rounds.");
    return caveats;
}

std::string shellLine(const std::vector<std::string>& words)
{
    std::vector<std::string> quotedWords;
    std::ranges::transform(words, std::back_inserter(quotedWords), quotedForShell);
    return fmt::format("{}", fmt::join(quotedWords, " "));
}

} // namespace lehr
