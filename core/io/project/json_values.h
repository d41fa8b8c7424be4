#pragma once

#include "core/data/text.h"
#include "core/io/project/stored_fields.h"
#include "core/model/names.h"

#include <lehr/error.h>

#include <QByteArray>
#include <nlohmann/json.hpp>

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
concept IsOptional = std::is_same_v<T, std::optional<typename T::value_type>>;

template <typename T>
StoredJson toStoredJson(const T& value)
{
    if constexpr (HasStoredFields<T>) {
        StoredJson object;
        std::apply([&](auto... field) { ((object[field.key] = toStoredJson(value.*field.member)), ...); },
                   storedFields<T>);
        return object;
    } else if constexpr (IsOptional<T>) {
        return value ? toStoredJson(*value) : StoredJson();
    } else if constexpr (std::is_enum_v<T>) {
        return nameOf(value);
    } else if constexpr (std::is_same_v<T, Expression>) {
        return value.text();
    } else if constexpr (std::is_same_v<T, char>) {
        return std::string{value};
    } else if constexpr (std::is_same_v<T, std::filesystem::path>) { // As in a URL, since it need not be Unicode.
        const std::u8string text = value.generic_u8string();
        return QByteArray::fromStdString({text.begin(), text.end()}).toPercentEncoding("/ ").toStdString();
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
    if constexpr (HasStoredFields<T>) {
        require(json.is_object());
        const auto readField = [&](auto field) {
            if (const auto found = json.find(field.key); found != json.end())
                fromStoredJson(*found, value.*field.member, field.key);
        };
        std::apply([&](auto... field) { (readField(field), ...); }, storedFields<T>);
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
        const QByteArray text = QByteArray::fromPercentEncoding(QByteArray::fromStdString(json.get<std::string>()));
        value = std::u8string(text.begin(), text.end());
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
