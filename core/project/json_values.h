#pragma once

#include "core/data/text.h"
#include "core/model/names.h"
#include "core/project/stored_fields.h"
#include "core/settings/setting.h"

#include <lehr/error.h>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <charconv>

#include <cmath>
#include <limits>
#include <map>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

// Between JSON and anything that is made of stored fields.
namespace lehr {

using StoredJson = nlohmann::json;

template <typename T>
concept HasStoredFields = !std::is_null_pointer_v<std::remove_const_t<decltype(storedFields<T>)>>;

template <typename T>
concept HoldsSettings = std::is_same_v<T, DataOptions> || std::is_same_v<T, NetworkDesign>
                        || std::is_same_v<T, TrainingOptions> || std::is_same_v<T, ReadingOptions>;

/// Calls `visit` with the key and the value of each setting that a part of the settings holds, and returns the part.
template <HoldsSettings Part, typename Visit>
Part visitSettings(const Part& part, const Visit& visit)
{
    RunSettings settings;
    partOf<Part>(settings) = part;
    for (const Setting* setting : allSettings()) {
        if (setting->key && *setting->member.part == typeid(Part))
            std::visit([&](auto* value) { visit(setting->key, *value); }, setting->member.in(settings));
    }
    return partOf<Part>(settings);
}

/// As in a URL, since a path need not be Unicode.
inline std::string percentEncoded(const std::filesystem::path& path)
{
    std::string text;
    for (const char8_t byte : path.generic_u8string())
        text += byte < ' ' || byte > '~' || byte == '%' ? fmt::format("%{:02X}", +byte)
                                                        : std::string(1, static_cast<char>(byte));
    return text;
}

inline std::filesystem::path percentDecoded(std::string_view text)
{
    std::u8string bytes;
    while (!text.empty()) {
        auto byte = static_cast<unsigned char>(text.front());
        const bool isEscape = byte == '%' && text.size() > 2;
        if (isEscape)
            std::from_chars(text.data() + 1, text.data() + 3, byte, 16);
        bytes += byte;
        text.remove_prefix(isEscape ? 3 : 1);
    }
    return bytes;
}

template <typename T>
StoredJson toStoredJson(const T& value)
{
    if constexpr (HasStoredFields<T>) {
        StoredJson object;
        std::apply([&](auto... field) { ((object[field.key] = toStoredJson(value.*field.member)), ...); },
                   storedFields<T>);
        return object;
    } else if constexpr (HoldsSettings<T>) {
        StoredJson object;
        visitSettings(value, [&](const char* key, const auto& setting) { object[key] = toStoredJson(setting); });
        return object;
    } else if constexpr (IsOptional<T>) {
        return value ? toStoredJson(*value) : StoredJson();
    } else if constexpr (std::is_enum_v<T>) {
        return nameOf(value);
    } else if constexpr (std::is_same_v<T, Expression>) {
        return value.text();
    } else if constexpr (std::is_same_v<T, char>) {
        return std::string{value};
    } else if constexpr (std::is_same_v<T, std::filesystem::path>) {
        return percentEncoded(value);
    } else if constexpr (std::is_floating_point_v<T>) {
        return std::isinf(value) ? StoredJson(value > 0 ? "inf" : "-inf")
                                 : StoredJson(value); // NaN is written as null.
    } else if constexpr (std::is_integral_v<T> || std::is_same_v<T, std::string>
                         || requires { typename T::mapped_type; }) {
        return value;
    } else {
        StoredJson array = StoredJson::array();
        for (const auto& element : value)
            array.push_back(toStoredJson(element));
        return array;
    }
}

/// Throws InputError with a cause, or one of the JSON library's exceptions.
template <typename T>
void fromStoredJson(const StoredJson& json, T& value, const char* key)
{
    const auto require = [&](bool isRight) {
        if (!isRight)
            throw InputError("it has a wrong value for " + inQuotes(key));
    };
    if constexpr (std::is_same_v<T, Warning>) {
        if (json.is_string()) { // Version 1 kept only the sentence.
            value.text = json.get<std::string>();
            return;
        }
    }
    if constexpr (HasStoredFields<T>) {
        require(json.is_object());
        const auto readField = [&](auto field) {
            if (const auto found = json.find(field.key); found != json.end())
                fromStoredJson(*found, value.*field.member, field.key);
        };
        std::apply([&](auto... field) { (readField(field), ...); }, storedFields<T>);
    } else if constexpr (HoldsSettings<T>) {
        require(json.is_object());
        value = visitSettings(value, [&](const char* name, auto& setting) {
            if (const auto found = json.find(name); found != json.end())
                fromStoredJson(*found, setting, name);
        });
    } else if constexpr (IsOptional<T>) {
        value.reset();
        if (!json.is_null())
            fromStoredJson(json, value.emplace(), key);
    } else if constexpr (std::is_enum_v<T>) {
        value = parseName<T>(json.get<std::string>(), "its " + inQuotes(key));
    } else if constexpr (std::is_same_v<T, Expression>) {
        value = Expression::parse(json.get<std::string>());
    } else if constexpr (std::is_same_v<T, char>) {
        require(json.get<std::string>().size() == 1);
        value = json.get<std::string>().front();
    } else if constexpr (std::is_same_v<T, std::filesystem::path>) {
        value = percentDecoded(json.get<std::string>());
    } else if constexpr (std::is_floating_point_v<T>) {
        using Limits = std::numeric_limits<T>;
        require(json.is_number() || json.is_null() || json == "inf" || json == "-inf");
        value = json.is_number() ? json.get<T>()
                : json.is_null() ? Limits::quiet_NaN()
                : json == "inf"  ? Limits::infinity()
                                 : -Limits::infinity();
    } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
        require(json.is_number_unsigned() ? std::in_range<T>(json.get<std::uint64_t>())
                                          : json.is_number_integer() && std::in_range<T>(json.get<std::int64_t>()));
        json.get_to(value);
    } else if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, std::string>
                         || requires { typename T::mapped_type; }) {
        json.get_to(value);
    } else {
        require(json.is_array());
        value.clear();
        for (const StoredJson& element : json)
            fromStoredJson(element, value.emplace_back(), key);
    }
}

} // namespace lehr
