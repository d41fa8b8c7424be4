#pragma once

#include "core/data/table.h"
#include "core/model/study.h"

#include <array>
#include <cstddef>
#include <span>
#include <string_view>

namespace lehr {

/// An enum's names on the command line, in JSON and in project files, in the order of its enumerators.
/// They are a promise: add to them, and change none.
template <typename Enum>
inline constexpr std::nullptr_t enumNames = nullptr;

template <typename... Names>
constexpr auto nameList(Names... names)
{
    return std::array{std::string_view(names)...};
}

// clang-format off
template <> inline constexpr auto enumNames<BindKind> = nameList("none", "fourier", "permutation");
template <> inline constexpr auto enumNames<Chip> = nameList("atmega328p", "cortex-m0", "cortex-m4");
template <> inline constexpr auto enumNames<ColumnType> = nameList("number", "category", "text", "time", "empty");
template <> inline constexpr auto enumNames<DateOrder> = nameList("day-first", "month-first", "year-first");
template <> inline constexpr auto enumNames<EqualRows> = nameList("together", "apart");
template <> inline constexpr auto enumNames<ErrorMetric> = nameList("rmse", "max");
template <> inline constexpr auto enumNames<Initialisation> = nameList("scaled", "uniform", "orthonormal", "rbm");
template <> inline constexpr auto enumNames<Loss> = nameList("mse", "mae", "huber", "max", "cross-entropy", "error-rate");
template <> inline constexpr auto enumNames<MissingInputs> = nameList("mean", "drop");
template <> inline constexpr auto enumNames<Moves> = nameList("auto", "guided", "blind");
template <> inline constexpr auto enumNames<Outcome> = nameList("finished", "reached", "stopped", "diverged");
template <> inline constexpr auto enumNames<Phase> = nameList("preparing", "validating", "fitting", "quenching", "racing", "pretraining");
template <> inline constexpr auto enumNames<Role> = nameList("input", "target", "ignored");
template <> inline constexpr auto enumNames<Schedule> = nameList("cosine", "step", "constant");
template <> inline constexpr auto enumNames<ShortTimes> = nameList("hh:mm", "mm:ss");
template <> inline constexpr auto enumNames<SplitKind> = nameList("auto", "random", "last", "group");
template <> inline constexpr auto enumNames<Subject> = nameList("activations", "topologies", "trainers");
template <> inline constexpr auto enumNames<Task> = nameList("regression", "classification");
template <> inline constexpr auto enumNames<Trainer> = nameList("anneal", "classic", "lm", "adam", "sgd", "evolve");
template <> inline constexpr auto enumNames<WeightFormat> = nameList("float", "int8", "int4", "ternary");
/// What the window calls the choices of a setting, in the same order.
template <typename Enum>
inline constexpr std::nullptr_t enumLabels = nullptr;

template <> inline constexpr auto enumLabels<BindKind> = nameList("No", "By circular convolution", "By permutation");
template <> inline constexpr auto enumLabels<Chip> = nameList("ATmega328P", "Cortex-M0", "Cortex-M4");
template <> inline constexpr auto enumLabels<DateOrder> = nameList("Day first", "Month first", "Year first");
template <> inline constexpr auto enumLabels<EqualRows> = nameList("Keep on one side", "Split like any others");
template <> inline constexpr auto enumLabels<Initialisation> = nameList("Scaled to the layer", "Uniform", "Orthonormal", "Pre-trained (RBM)");
template <> inline constexpr auto enumLabels<Loss> = nameList("Squared error", "Absolute error", "Huber loss", "Worst error", "Cross-entropy", "Error rate");
template <> inline constexpr auto enumLabels<MissingInputs> = nameList("Fill with the mean", "Drop the row");
template <> inline constexpr auto enumLabels<Moves> = nameList("Automatic", "Guided by the slope", "Blind");
template <> inline constexpr auto enumLabels<Schedule> = nameList("Falls along a cosine", "Falls in two steps", "Constant");
template <> inline constexpr auto enumLabels<ShortTimes> = nameList("Hours and minutes", "Minutes and seconds");
template <> inline constexpr auto enumLabels<SplitKind> = nameList("Automatic", "At random", "From the end", "By whole groups");
template <> inline constexpr auto enumLabels<Task> = nameList("Predict numbers", "Predict classes");
template <> inline constexpr auto enumLabels<Trainer> = nameList("Annealing", "Classic annealing", "Levenberg-Marquardt", "Adam", "SGD with momentum", "Evolution");
template <> inline constexpr auto enumLabels<WeightFormat> = nameList("32-bit float", "8-bit integer", "4-bit integer", "Ternary");
// clang-format on

template <typename T>
concept IsOptional = std::is_same_v<T, std::optional<typename T::value_type>>;

/// Where `name` stands among `names`. Throws InputError, which calls the setting `what` and lists the choices.
[[nodiscard]] std::size_t findName(std::span<const std::string_view> names, std::string_view name,
                                   std::string_view what);

template <typename Enum>
[[nodiscard]] constexpr std::string_view nameOf(Enum value)
{
    return enumNames<Enum>.at(static_cast<std::size_t>(value));
}

template <typename Enum>
[[nodiscard]] constexpr std::string_view labelOf(Enum value)
{
    static_assert(enumLabels<Enum>.size() == enumNames<Enum>.size());
    return enumLabels<Enum>.at(static_cast<std::size_t>(value));
}

/// Throws InputError, as findName() does.
template <typename Enum>
[[nodiscard]] Enum parseName(std::string_view name, std::string_view what = "A setting")
{
    return static_cast<Enum>(findName(enumNames<Enum>, name, what));
}

} // namespace lehr
