#include "app/cli/setting_list.h"

#include "core/data/text.h"
#include "core/model/names.h"

#include <fmt/format.h>

#include <optional>

namespace lehr::cli {
namespace {

template <typename Value>
void assign(Value& field, const Argument& argument)
{
    if constexpr (std::is_enum_v<Value>)
        field = parseName<Value>(argument.text(), argument.name);
    else if constexpr (std::is_arithmetic_v<Value>)
        field = argument.number<Value>();
    else
        field = argument.text();
}

template <typename Value>
void assign(std::optional<Value>& field, const Argument& argument)
{
    assign(field.emplace(), argument);
}

template <auto Field>
void setTraining(Project& project, const Argument& argument)
{
    assign(project.options.*Field, argument);
}

template <auto Field>
void setData(Project& project, const Argument& argument)
{
    assign(project.data.*Field, argument);
}

/// A column's name may itself hold commas, so the longest run of parts that names a column wins.
template <auto Field>
void setColumns(Project& project, const Argument& argument)
{
    std::vector<std::string>& columns = project.data.*Field;
    columns.clear();
    const ColumnFinder finder(*project.table);
    for (const std::string& value : argument.values) {
        const std::vector<std::string_view> parts = splitAtCommas(value);
        for (auto first = parts.begin(); first != parts.end();) {
            constexpr std::ptrdiff_t mostCommasInAName = 16;
            auto last = first + std::min(parts.end() - first - 1, mostCommasInAName);
            const auto name = [&] { return fmt::format("{}", fmt::join(first, last + 1, ",")); };
            while (last != first && !finder.find(name()))
                --last;
            columns.push_back(name());
            first = last + 1;
        }
    }
}

void setTargets(Project& project, const Argument& argument)
{
    setColumns<&DataOptions::targets>(project, argument);
    project.data.task.reset(); // An example's or a project's task went with its own target.
}

void setHoldout(Project& project, const Argument& argument)
{
    assign(project.data.holdout, argument);
    project.testTable.reset();
    project.testTableLink.reset();
}

void setSplit(Project& project, const Argument& argument)
{
    constexpr std::string_view byGroup = "group:";
    const std::string& text = argument.text();
    const bool isGroup = text.starts_with(byGroup);
    if (!isGroup && text != nameOf(SplitKind::Automatic) && text != nameOf(SplitKind::Random)
        && text != nameOf(SplitKind::Last))
        argument.reject("auto, random, last or group:COL");
    project.data.split = isGroup ? SplitKind::Group : parseName<SplitKind>(text);
    project.data.groupColumn = isGroup ? text.substr(byGroup.size()) : "";
}

void setHidden(Project& project, const Argument& argument)
{
    std::vector<int>& widths = project.design.hidden.emplace();
    if (argument.text() == "none")
        return;
    for (const std::string_view part : splitAtCommas(argument.text()))
        widths.push_back(argument.numberIn<int>(trimmed(part), "widths such as 10,20,10, or none"));
}

void setActivations(Project& project, const Argument& argument)
{
    project.design.activations = argument.values;
}

void setOutputActivation(Project& project, const Argument& argument)
{
    project.design.outputActivation = argument.text() == "none" ? "" : argument.text();
}

void setRegularisation(Project& project, const Argument& argument)
{
    const std::string& text = argument.text();
    if (text == "auto")
        project.options.weightDecay.reset();
    else
        project.options.weightDecay = text == "off" ? 0 : argument.numberIn<double>(text, "auto, off or a number");
}

void setShuffle(Project& project, const Argument& argument)
{
    if (argument.text() != "on" && argument.text() != "off")
        argument.reject("on or off");
    project.options.shuffle = argument.text() == "on";
}

void setSeed(Project& project, const Argument& argument)
{
    assign(project.options.seed, argument);
    project.data.splitSeed = project.options.seed;
}

template <typename Enum>
std::string choices()
{
    return fmt::format("{}", fmt::join(enumNames<Enum>, "|"));
}

// clang-format off
std::vector<Setting> dataSettings()
{
    using Data = DataOptions;
    constexpr Presence repeated = Presence::Repeated;
    return {
        {{"--target", "COL,...", "What to predict. Default: the last usable column", repeated}, setTargets},
        {{"--ignore", "COL,...", "Columns to leave out", repeated}, setColumns<&Data::ignored>},
        {{"--keep", "COL,...", "Inputs that would be left out by default", repeated}, setColumns<&Data::kept>},
        {{"--categorical", "COL,...", "Numbers that stand for categories", repeated}, setColumns<&Data::categorical>},
        {{"--log", "COL,...", "Inputs or targets to model on a log scale", repeated}, setColumns<&Data::logScale>},
        {{"--task", choices<Task>(), "Default: classification for a text or two-valued target"}, setData<&Data::task>},
        {{"--missing", choices<MissingInputs>(), "For missing inputs. Default: mean"}, setData<&Data::missing>},
        {{"--holdout", "F", "The share of rows that is only reported on. Default: 0.2"}, setHoldout},
        {{"--split", "auto|random|last|group:COL", "How held-out and validation rows are drawn. auto is by time for a log"},
         setSplit},
        {{"--equal-rows", choices<EqualRows>(), "Whether equal rows stay on one side of the split. Default: together"},
         setData<&Data::equalRows>},
    };
}

std::vector<Setting> networkSettings()
{
    using Options = TrainingOptions;
    return {
        {{"--hidden", "N,...|none", "Hidden layer widths. Default: a size that suits the table"}, setHidden},
        {{"--activation", "EXPR", "An expression in x or a preset, once for all layers or once each. Default: tanh",
          Presence::Repeated}, setActivations},
        {{"--output-activation", "EXPR", "Default: none, or softmax for classes. With one, targets are not scaled"},
         setOutputActivation},
        {{"--weights", choices<WeightFormat>(), "How weights are stored"}, setTraining<&Options::weights>},
        {{"--average", "N", "Save the mean of the N best networks. Default: 1"}, setTraining<&Options::average>},
    };
}

std::vector<Setting> trainingSettings()
{
    using Options = TrainingOptions;
    return {
        {{"--trainer", choices<Trainer>(), "Default: anneal"}, setTraining<&Options::trainer>},
        {{"--moves", choices<Moves>(), "Guided moves follow the slope; blind ones need none"},
         setTraining<&Options::moves>},
        {{"--loss", choices<Loss>(), "What is minimised. Default: mse, or cross-entropy for classes"},
         setTraining<&Options::loss>},
        {{"--regularise", "auto|off|NUMBER", "Weight decay. Default: auto, by cross-validation"}, setRegularisation},
        {{"--init", choices<Initialisation>(), "Starting weights"}, setTraining<&Options::initialisation>},
        {{"--population", "N", "Chains; for classic, candidates a round"}, setTraining<&Options::population>},
        {{"--start-temperature", "T", "Where a pass starts"}, setTraining<&Options::startTemperature>},
        {{"--stop-temperature", "T", "Where a pass ends"}, setTraining<&Options::stopTemperature>},
        {{"--cooling", "R", "Each round divides the temperature by this"}, setTraining<&Options::cooling>},
        {{"--reheats", "N", "Passes from the start to the stop temperature"}, setTraining<&Options::reheats>},
        {{"--weight-range", "W", "Weights lie between -W and W"}, setTraining<&Options::weightRange>},
        {{"--coefficients", "N", "For evolve: this many cosine coefficients in place of the weights"},
         setTraining<&Options::coefficients>},
        {{"--steps-per-round", "N", "The steps between two selections"}, setTraining<&Options::stepsPerRound>},
        {{"--devices", "all|gpu|cpu|host|ID,...", "Default: all"}, setTraining<&Options::devices>},
        {{"--seed", "N", "Decides the split, the starting weights and the moves. Default: 1"}, setSeed},
        {{"--split-seed", "N", "Decides the split alone. Default: the seed"}, setData<&DataOptions::splitSeed>},
    };
}

std::vector<Setting> backpropagationSettings()
{
    using Options = TrainingOptions;
    return {
        {{"--epochs", "N", "Stop after this many passes over the rows. An epoch is a round"},
         setTraining<&Options::rounds>},
        {{"--learning-rate", "R", "At the start. Default: 0.003 for adam, 0.05 for sgd"},
         setTraining<&Options::learningRate>},
        {{"--schedule", choices<Schedule>(), "How the learning rate falls over the run. Default: cosine"},
         setTraining<&Options::schedule>},
        {{"--batch", "N", "Rows a step. Default: 64"}, setTraining<&Options::batch>},
        {{"--momentum", "M", "From 0 to below 1. Default: 0.9"}, setTraining<&Options::momentum>},
        {{"--l1", "NUMBER", "The L1 penalty; --regularise is L2. Default: 0"}, setTraining<&Options::l1>},
        {{"--shuffle", "on|off", "Whether each epoch takes the rows in a new order. Default: on"}, setShuffle},
    };
}

std::vector<Setting> stoppingSettings()
{
    using Options = TrainingOptions;
    return {
        {{"--time", "SECONDS", "Stop after this long"}, setTraining<&Options::seconds>},
        {{"--rounds", "N", "Stop after this many rounds"}, setTraining<&Options::rounds>},
        {{"--stop-error", "E", "Stop at this training RMSE (worst error for --loss max, error rate for classes)"},
         setTraining<&Options::stopError>},
    };
}
// clang-format on

} // namespace

std::vector<SettingGroup> settingList()
{
    return {{"Data (a column is a name, or a number from 1)", dataSettings()},
            {"Network", networkSettings()},
            {"Training", trainingSettings()},
            {"Backpropagation (--trainer adam or sgd)", backpropagationSettings()},
            {"Stopping (at the first that is met; with none, at convergence or after 10 s)", stoppingSettings()}};
}

} // namespace lehr::cli
