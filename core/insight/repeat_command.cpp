#include "core/insight/repeat_command.h"

#include "core/model/names.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

class OptionWords {
public:
    template <typename Value>
    void add(const char* option, const Value& value)
    {
        std::string text;
        if constexpr (std::is_enum_v<Value>)
            text = nameOf(value);
        else
            text = fmt::format("{}", value);
        if (text.starts_with('-')) // It would be taken for an option.
            words.push_back(fmt::format("{}={}", option, text));
        else
            words.insert(words.end(), {option, text});
    }

    template <typename Value>
    void add(const char* option, const std::optional<Value>& value)
    {
        if (value)
            add(option, *value);
    }

    void add(const char* option, const std::vector<std::string>& values)
    {
        for (const std::string& value : values)
            add(option, value);
    }

    template <typename Group, typename Value>
    void addUnlessDefault(const char* option, const Group& group, Value Group::* member)
    {
        if (group.*member != Group().*member)
            add(option, group.*member);
    }

    std::vector<std::string> words;
};

bool wasPlannedByRounds(const Run& run)
{
    return run.options.rounds && run.summary.outcome != Outcome::Stopped
           && (run.summary.outcome == Outcome::Reached || run.summary.seconds < run.options.seconds.value_or(HUGE_VAL));
}

/// An example brings a target, a held-out share and layers of its own, so those are always spelt out.
void addDataOptions(OptionWords& line, const Run& run, bool hasTestTable)
{
    const DataOptions& data = run.data;
    for (const Feature& target : run.model.encoding.targets)
        line.add("--target", target.name);
    line.add("--ignore", data.ignored);
    line.add("--keep", data.kept);
    line.add("--categorical", data.categorical);
    line.add("--log", data.logScale);
    line.add("--task", data.task);
    line.addUnlessDefault("--missing", data, &DataOptions::missing);
    if (!hasTestTable)
        line.add("--holdout", data.holdout);
    if (data.split == SplitKind::Group)
        line.add("--split", "group:" + data.groupColumn);
    else
        line.addUnlessDefault("--split", data, &DataOptions::split);
    line.addUnlessDefault("--equal-rows", data, &DataOptions::equalRows);
    if (data.splitSeed != run.options.seed)
        line.add("--split-seed", data.splitSeed);
}

void addDesignOptions(OptionWords& line, const Run& run)
{
    std::vector<int> hidden;
    hidden.reserve(run.model.topology.layers.size());
    for (const Layer& layer : run.model.topology.layers)
        hidden.push_back(layer.width);
    hidden.pop_back();
    line.add("--hidden", hidden.empty() ? "none" : fmt::format("{}", fmt::join(hidden, ",")));
    line.add("--activation",
             run.design.activations.empty() ? std::vector<std::string>{defaultActivation} : run.design.activations);
    line.addUnlessDefault("--output-activation", run.design, &NetworkDesign::outputActivation);
}

void addTrainingOptions(OptionWords& line, const Run& run)
{
    const TrainingOptions& options = run.options;
    line.addUnlessDefault("--trainer", options, &TrainingOptions::trainer);
    line.addUnlessDefault("--moves", options, &TrainingOptions::moves);
    line.add("--loss", options.loss);
    line.addUnlessDefault("--weights", options, &TrainingOptions::weights);
    line.addUnlessDefault("--init", options, &TrainingOptions::initialisation);
    line.add("--regularise", options.weightDecay);
    line.addUnlessDefault("--average", options, &TrainingOptions::average);
    line.add("--population", options.population);
    line.add("--start-temperature", options.startTemperature);
    line.add("--stop-temperature", options.stopTemperature);
    line.add("--cooling", options.cooling);
    line.add("--reheats", options.reheats);
    line.add("--weight-range", options.weightRange);
    line.add("--steps-per-round", options.stepsPerRound);
    line.add("--coefficients", options.coefficients);
    line.add("--learning-rate", options.learningRate);
    line.addUnlessDefault("--schedule", options, &TrainingOptions::schedule);
    line.addUnlessDefault("--batch", options, &TrainingOptions::batch);
    line.addUnlessDefault("--momentum", options, &TrainingOptions::momentum);
    line.addUnlessDefault("--l1", options, &TrainingOptions::l1);
    if (!options.shuffle)
        line.add("--shuffle", std::string("off"));
    line.add("--stop-error", options.stopError);
    line.addUnlessDefault("--devices", options, &TrainingOptions::devices);
    line.add("--seed", options.seed);
    line.add("--rounds", wasPlannedByRounds(run) ? *options.rounds : std::max<std::int64_t>(run.summary.rounds, 1));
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
    OptionWords line;
    addDataOptions(line, run, hasTestTable);
    addDesignOptions(line, run);
    addTrainingOptions(line, run);
    return line.words;
}

std::vector<std::string> repeatReading(const ReadingOptions& reading)
{
    OptionWords line;
    if (const auto mark = reading.separator)
        line.add("--separator", mark == '\t' ? "tab" : mark == ' ' ? "space" : std::string{*mark});
    line.add("--decimal", reading.decimal);
    line.add("--encoding", reading.encoding);
    line.add("--header-line", reading.headerLine);
    line.add("--date-order", reading.dateOrder);
    line.add("--short-times", reading.shortTimes);
    line.add("--missing-value", reading.missingValues);
    line.add("--sheet", reading.sheet);
    if (reading.asRead)
        line.words.emplace_back("--as-read");
    return line.words;
}

std::vector<std::string> repeatCaveats(const Run& run)
{
    std::vector<std::string> caveats;
    if (run.wasTrainedOn)
        caveats.emplace_back("The run trained on from earlier weights; the command starts afresh.");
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
