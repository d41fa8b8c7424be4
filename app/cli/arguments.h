#pragma once

#include <lehr/error.h>

#include <charconv>
#include <filesystem>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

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
        Number value{};
        const auto [end, error] = std::from_chars(part.data(), part.data() + part.size(), value);
        if (error == std::errc::result_out_of_range || (std::is_unsigned_v<Number> && part.starts_with('-')))
            reject("within range");
        if (error != std::errc() || end != part.data() + part.size())
            reject(expected);
        return value;
    }

    /// Throws InputError, saying what the text has to be.
    [[noreturn]] void reject(std::string_view expected) const;
};

struct Arguments {
    std::vector<Argument> given;

    /// Null if the option was not given.
    [[nodiscard]] const Argument* find(std::string_view name) const;
    /// For a required option.
    [[nodiscard]] const Argument& at(std::string_view name) const;
};

[[nodiscard]] std::vector<std::string_view> splitAtCommas(std::string_view text);

} // namespace lehr::cli
