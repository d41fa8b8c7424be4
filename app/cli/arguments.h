#pragma once

#include "core/settings/number_text.h"
#include "core/settings/setting_text.h"

#include <filesystem>

namespace lehr::cli {

/// What was given for one option.
struct Argument {
    std::string name;
    std::vector<std::string> values; // At least one. Where the option does not repeat, the last counts.

    [[nodiscard]] const std::string& text() const { return values.back(); }
    [[nodiscard]] std::filesystem::path path() const { return text(); }

    /// Throws InputError.
    template <typename Number>
    [[nodiscard]] Number number() const
    {
        return numberIn<Number>(text(), std::is_integral_v<Number> ? "a whole number" : "a number, such as 0.5");
    }

    /// A number in part of the text. `expected` says what the whole text has to be.
    template <typename Number>
    [[nodiscard]] Number numberIn(std::string_view part, std::string_view expected) const
    {
        return numberInText<Number>(part, name, text(), expected);
    }

    /// Throws InputError, saying what the text has to be.
    [[noreturn]] void reject(std::string_view expected) const { rejectText(name, text(), expected); }
};

struct Arguments {
    std::vector<Argument> given;

    /// Null if the option was not given.
    [[nodiscard]] const Argument* find(std::string_view name) const;
    /// For a required option.
    [[nodiscard]] const Argument& at(std::string_view name) const;
    /// Those of a group of settings that were given.
    [[nodiscard]] std::vector<GivenSetting> settingsIn(std::span<const SettingGroup> groups) const;
};

} // namespace lehr::cli
