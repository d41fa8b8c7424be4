#include "core/settings/setting_text.h"

#include "core/data/text.h"
#include "core/expr/spelling.h"
#include "core/model/names.h"
#include "core/settings/number_text.h"

#include <lehr/error.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace lehr {
namespace {

constexpr std::string_view splitByGroup = "group:";

template <typename Value>
Texts textsOfValue(const Value& value)
{
    if constexpr (IsOptional<Value>)
        return value ? textsOfValue(*value) : Texts();
    else if constexpr (std::is_enum_v<Value>)
        return {std::string(nameOf(value))};
    else if constexpr (std::is_same_v<Value, bool>)
        return {value ? "on" : "off"};
    else if constexpr (std::is_same_v<Value, std::string>)
        return value.empty() ? Texts() : Texts{value};
    else if constexpr (std::is_same_v<Value, Texts>)
        return value;
    else if constexpr (std::is_same_v<Value, std::filesystem::path>)
        return {value.string()};
    else if constexpr (std::is_same_v<Value, std::vector<int>>)
        return {value.empty() ? "none" : fmt::to_string(fmt::join(value, ","))};
    else
        return {fmt::to_string(value)};
}

class SettingReader {
public:
    SettingReader(const Setting& setting, const Texts& texts)
        : m_setting(setting)
        , m_texts(texts)
        , m_text(texts.empty() ? "" : texts.back())
        , m_name(fmt::format("--{}", setting.name ? setting.name : setting.key))
    {
    }

    template <typename Value>
    void read(Value& value) const
    {
        if constexpr (IsOptional<Value>) {
            value.reset();
            if (!m_texts.empty())
                read(value.emplace());
        } else if constexpr (std::is_enum_v<Value>) {
            value = parseName<Value>(m_text, m_name);
        } else if constexpr (std::is_same_v<Value, bool>) {
            require(m_text == "on" || m_text == "off", "on or off");
            value = m_text == "on";
        } else if constexpr (std::is_same_v<Value, char>) {
            require(m_text.size() == 1, m_setting.words.empty() ? "one character" : "one character, tab or space");
            value = m_text.front();
        } else if constexpr (std::is_arithmetic_v<Value>) {
            value = number<Value>(m_text, !m_setting.words.empty()    ? "auto, off or a number"
                                          : std::is_integral_v<Value> ? "a whole number"
                                                                      : "a number, such as 0.5");
        } else if constexpr (std::is_same_v<Value, Texts>) {
            value = m_texts;
        } else if constexpr (std::is_same_v<Value, std::vector<int>>) {
            for (const std::string_view part :
                 m_text == "none" ? std::vector<std::string_view>() : splitAtCommas(m_text))
                value.push_back(number<int>(trimmed(part), "widths such as 10,20,10, or none"));
        } else {
            value = m_text;
        }
    }

private:
    void require(bool isRight, std::string_view expected) const
    {
        if (!isRight)
            rejectText(m_name, m_text, expected);
    }

    template <typename Number>
    Number number(std::string_view part, std::string_view expected) const
    {
        return numberInText<Number>(part, m_name, m_text, expected);
    }

    const Setting& m_setting;
    const Texts& m_texts;
    std::string m_text;
    std::string m_name;
};

template <typename Value>
bool holdsValueOf(const Setting& setting)
{
    RunSettings any;
    return std::holds_alternative<Value*>(setting.member.in(any));
}

void applySetting(const Setting& setting, RunSettings& settings, Texts texts, const Table* table)
{
    if (holdsValueOf<Texts>(setting) && std::string_view(setting.valueName).find(",...") != std::string_view::npos)
        texts = splitList(texts, table);
    for (const auto& [word, text] : setting.words) {
        if (!texts.empty() && texts.back() == word)
            texts = *text == 0 ? Texts() : Texts{text};
    }
    if (holdsValueOf<SplitKind>(setting) && !texts.empty()) {
        const std::string text = texts.back();
        const bool namesGroups = text.starts_with(splitByGroup);
        if (!namesGroups && !isAmong(text, {"auto", "random", "last"}))
            rejectText("--split", text, "auto, random, last or group:COL");
        settings.data.groupColumn = namesGroups ? text.substr(splitByGroup.size()) : "";
        texts = {text.substr(0, text.find(':'))};
    }
    assignTexts(setting, settings, texts);
    if (setting.implies)
        setting.implies(settings);
}

} // namespace

Texts splitList(const Texts& lists, const Table* table)
{
    constexpr std::ptrdiff_t mostCommasInAName = 16;
    const Table none;
    const ColumnFinder finder(table ? *table : none);
    Texts entries;
    for (const std::string& list : lists) {
        const std::vector<std::string_view> parts = splitAtCommas(list);
        for (auto first = parts.begin(); first != parts.end();) {
            auto last = first + std::min(parts.end() - first - 1, mostCommasInAName);
            const auto entry = [&] { return fmt::to_string(fmt::join(first, last + 1, ",")); };
            while (last != first && !finder.find(entry())
                   && (last->find('=') == std::string_view::npos || !finder.find(columnOfEntry(entry()))))
                --last;
            entries.emplace_back(table ? entry() : trimmed(entry()));
            first = last + 1;
        }
    }
    return entries;
}

Texts textsOf(const Setting& setting, RunSettings settings)
{
    return std::visit([](const auto* value) { return textsOfValue(*value); }, setting.member.in(settings));
}

bool hasDefaultValue(const Setting& setting, const RunSettings& settings)
{
    return textsOf(setting, settings) == textsOf(setting, {});
}

void assignTexts(const Setting& setting, RunSettings& settings, const Texts& texts)
{
    std::visit([&](auto* value) { SettingReader(setting, texts).read(*value); }, setting.member.in(settings));
}

std::vector<GivenSetting> givenSettings(const std::vector<std::pair<std::string, std::string>>& named)
{
    std::vector<GivenSetting> given;
    given.reserve(named.size());
    for (const auto& [name, text] : named)
        given.push_back({name, {text}});
    return given;
}

void applySettings(RunSettings& settings, std::span<const GivenSetting> given, const Table* table)
{
    std::vector<std::string_view> names;
    for (const Setting* setting : allSettings()) {
        if (!setting->name)
            continue;
        names.emplace_back(setting->name);
        Texts texts;
        for (const GivenSetting& each : given) {
            if (each.name == setting->name)
                std::ranges::copy(each.texts, std::back_inserter(texts));
        }
        if (!texts.empty())
            applySetting(*setting, settings, std::move(texts), table);
    }
    for (const GivenSetting& each : given) {
        if (findSetting(each.name))
            continue;
        const auto guess = closestSpelling(each.name, names);
        throw InputError(fmt::format("There is no setting {}.{}", inQuotes(each.name),
                                     guess ? fmt::format(" Did you mean {}?", *guess) : ""));
    }
}

Texts givenTextsOf(const Setting& setting, const RunSettings& settings)
{
    if (holdsValueOf<SplitKind>(setting) && settings.data.split == SplitKind::Group)
        return {std::string(splitByGroup) + settings.data.groupColumn};
    const Texts texts = textsOf(setting, settings);
    const auto word =
        std::ranges::find_if(setting.words, [&](const auto& each) { return texts == Texts{each.second}; });
    return word == setting.words.end() ? texts : Texts{word->first};
}

std::vector<SettingChoice> choicesOf(const Setting& setting)
{
    std::vector<SettingChoice> choices;
    const auto addNames = [&]<typename Value>(const Value&) {
        if constexpr (std::is_enum_v<Value>) {
            for (std::size_t index = 0; index < enumNames<Value>.size(); ++index)
                choices.push_back(
                    {std::string(enumNames<Value>[index]), std::string(labelOf(static_cast<Value>(index)))});
        } else if constexpr (std::is_same_v<Value, bool>) {
            choices = {{"off", "No"}, {"on", "Yes"}};
        }
    };
    RunSettings any;
    std::visit(
        [&]<typename Value>(const Value* value) {
            if constexpr (IsOptional<Value>) {
                addNames(typename Value::value_type());
                if (!choices.empty())
                    choices.insert(choices.begin(), {"", "Automatic"});
            } else {
                addNames(*value);
            }
        },
        setting.member.in(any));
    return choices;
}

std::string valueNameOf(const Setting& setting)
{
    std::string name = setting.valueName;
    if (!name.empty() || holdsValueOf<bool>(setting))
        return name;
    for (const SettingChoice& choice : choicesOf(setting))
        name += (name.empty() ? "" : "|") + choice.text;
    return name;
}

std::string fullHelpOf(const Setting& setting)
{
    std::string help = setting.help;
    if (setting.scope.users)
        help += fmt::format(" Only for {}.", setting.scope.users);
    const Texts value = setting.unset ? Texts{setting.unset} : textsOf(setting, {});
    return value.empty() || valueNameOf(setting).empty() ? help : fmt::format("{} Default: {}.", help, value.front());
}

} // namespace lehr
