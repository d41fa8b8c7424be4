#pragma once

#include "core/data/reading_options.h"
#include "core/model/design.h"
#include "core/model/training_options.h"

#include <cmath>
#include <functional>
#include <span>
#include <tuple>
#include <typeinfo>
#include <variant>

namespace lehr {

/// Everything that a setting can change.
struct RunSettings {
    DataOptions data;
    NetworkDesign design;
    TrainingOptions options;
    ReadingOptions reading;
};

/// Of a project or a run.
template <typename Holder>
[[nodiscard]] RunSettings settingsOf(const Holder& holder)
{
    return {holder.data, holder.design, holder.options};
}

template <typename Holder>
void useSettings(Holder& holder, const RunSettings& settings)
{
    holder.data = settings.data;
    holder.design = settings.design;
    holder.options = settings.options;
}

/// The member of RunSettings that holds a struct of this type.
template <typename Part>
[[nodiscard]] Part& partOf(RunSettings& settings)
{
    return std::get<Part&>(std::tie(settings.data, settings.design, settings.options, settings.reading));
}

/// Points at a setting's value, whichever type it has.
using SettingField =
    std::variant<bool*, int*, double*, std::uint64_t*, std::string*, std::vector<std::string>*, std::optional<char>*,
                 std::optional<int>*, std::optional<std::int64_t>*, std::optional<double>*, std::optional<std::string>*,
                 std::optional<std::filesystem::path>*, std::optional<std::vector<int>>*, std::optional<DateOrder>*,
                 std::optional<ShortTimes>*, std::optional<Task>*, std::optional<Loss>*, BindKind*, EqualRows*,
                 Initialisation*, MissingInputs*, Moves*, Schedule*, SplitKind*, Trainer*, WeightFormat*>;

/// Where in RunSettings a setting is kept.
struct SettingMember {
    template <typename Part, typename Value>
    SettingMember(Value Part::* member) // NOLINT(google-explicit-constructor): the table names only the member.
        : part(&typeid(Part))
        , in([member](RunSettings& settings) -> SettingField { return &(partOf<Part>(settings).*member); })
    {
    }

    const std::type_info* part;
    std::function<SettingField(RunSettings&)> in;
};

/// The numbers that a setting allows.
struct SettingRange {
    const char* subject = nullptr; // Starts the message, as in "The time". Null if any number will do.
    double low = 0;
    bool excludesLow = false;
    double high = HUGE_VAL;
    bool excludesHigh = false;
};

/// The runs on which a setting has an effect.
struct SettingScope {
    const char* users = nullptr; // As in "the trainers adam and sgd". Null for all runs.
    bool (*holds)(const RunSettings&) = nullptr;
};

/// The card that shows a setting in the window. Some settings have controls of their own, such as the drawing.
enum class FormCard { None, Training, Method, Split, Rows, Log, Network, Stopping };

/// One row of the table of settings.
struct Setting {
    const char* name; // On the command line, without the dashes. Null if another setting's text sets it.
    const char* key;  // In a project file. Null for a second name of another setting.
    SettingMember member;
    const char* label;
    const char* valueName; // For the help. Empty for a flag, or where the choices' names stand in its place.
    const char* help;
    const char* unset = nullptr; // What the default is called, if it has no value of its own.
    FormCard card = FormCard::None;
    SettingRange range = {};
    SettingScope scope = {};
    /// Words that may be given, and the texts that they stand for. The empty text is no value.
    std::vector<std::pair<const char*, const char*>> words = {};
    /// What else changes when it is given by name.
    void (*implies)(RunSettings&) = nullptr;

    [[nodiscard]] bool appliesTo(const RunSettings& settings) const { return !scope.holds || scope.holds(settings); }
};

struct SettingGroup {
    const char* title;
    std::vector<Setting> settings;
};

/// Every setting, in the order in which they are listed and applied. The first group is that of reading a table.
[[nodiscard]] const std::vector<SettingGroup>& settingGroups();
[[nodiscard]] const std::vector<const Setting*>& allSettings();

/// Null if there is none of that name.
[[nodiscard]] const Setting* findSetting(std::string_view name);

} // namespace lehr
