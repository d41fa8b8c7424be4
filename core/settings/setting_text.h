#pragma once

#include "core/settings/setting.h"

// Settings as text: read from a command line or a form, and written for one.
namespace lehr {

using Texts = std::vector<std::string>;

/// A setting's value: no text if it is unset, and one for each entry of a list.
[[nodiscard]] Texts textsOf(const Setting& setting, RunSettings settings);
[[nodiscard]] bool hasDefaultValue(const Setting& setting, const RunSettings& settings);

/// The reverse of textsOf(). Throws InputError for a text of the wrong kind; the range is for validate() to judge.
void assignTexts(const Setting& setting, RunSettings& settings, const Texts& texts);

/// The entries of lists with commas. A column's name may itself hold commas, so the longest run of parts that names a
/// column of the table wins. The table may be null.
[[nodiscard]] Texts splitList(const Texts& lists, const Table* table);

/// A setting as a user gives it by name. Where it is no list, the last text counts.
struct GivenSetting {
    std::string name;
    Texts texts;
};

[[nodiscard]] std::vector<GivenSetting> givenSettings(const std::vector<std::pair<std::string, std::string>>& named);

/// Assigns each, with what it implies. A table lets the names of its columns hold commas. Throws InputError.
void applySettings(RunSettings& settings, std::span<const GivenSetting> given, const Table* table = nullptr);

/// What applySettings() takes for the value that a setting has.
[[nodiscard]] Texts givenTextsOf(const Setting& setting, const RunSettings& settings);

struct SettingChoice {
    std::string text; // Empty for the choice to leave it to Lehr.
    std::string label;
};

/// None unless the setting is a choice.
[[nodiscard]] std::vector<SettingChoice> choicesOf(const Setting& setting);

/// For the help and the manual: "N" or "auto|guided|blind", and empty for a flag.
[[nodiscard]] std::string valueNameOf(const Setting& setting);
/// Its help, then where it applies and its default.
[[nodiscard]] std::string fullHelpOf(const Setting& setting);

} // namespace lehr
