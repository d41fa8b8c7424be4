#include "core/model/training_options.h"

#include <lehr/error.h>

#include <fmt/core.h>

#include <cmath>

namespace lehr {
namespace {

template <typename Number, typename Rule>
void requireSetting(std::string_view name, const std::optional<Number>& value, Rule isAllowed, std::string_view rule)
{
    if (!value)
        return;
    if (!std::isfinite(static_cast<double>(*value)))
        throw InputError(fmt::format("{} is {}; it must be a finite number.", name, *value));
    if (!isAllowed(*value))
        throw InputError(fmt::format("{} is {}; it must be {}.", name, *value, rule));
}

template <typename Number>
void requireAbove(std::string_view name, const std::optional<Number>& value, int bound)
{
    requireSetting(name, value, [&](Number number) { return number > bound; }, fmt::format("more than {}", bound));
}

template <typename Number>
void requireAtLeast(std::string_view name, const std::optional<Number>& value, int bound)
{
    requireSetting(name, value, [&](Number number) { return number >= bound; }, fmt::format("at least {}", bound));
}

void requireCount(std::string_view name, std::optional<int> value, int largest)
{
    const auto isAllowed = [&](int count) { return count >= 1 && count <= largest; };
    requireSetting(name, value, isAllowed, fmt::format("from 1 to {}", largest));
}

} // namespace

void validate(const TrainingOptions& options)
{
    requireAtLeast("The weight decay", options.weightDecay, 0);
    requireCount("The number of networks to average", options.average, maximumAverage);
    requireCount("The population", options.population, maximumPopulation);
    requireAbove("The start temperature", options.startTemperature, 0);
    requireAbove("The stop temperature", options.stopTemperature, 0);
    if (const auto start = options.startTemperature) {
        const auto isAllowed = [&](double stop) { return stop <= *start; };
        requireSetting("The stop temperature", options.stopTemperature, isAllowed,
                       fmt::format("at most the start temperature, {}", *start));
    }
    requireAbove("The cooling", options.cooling, 1);
    requireAtLeast("The number of reheats", options.reheats, 1);
    requireAbove("The weight range", options.weightRange, 0);
    requireAtLeast("The number of coefficients", options.coefficients, 1);
    requireAbove("The learning rate", options.learningRate, 0);
    requireAtLeast("The batch size", std::optional(options.batch), 1);
    const auto isMomentum = [](double momentum) { return momentum >= 0 && momentum < 1; };
    requireSetting("The momentum", std::optional(options.momentum), isMomentum, "at least 0 and below 1");
    requireAtLeast("The L1 penalty", std::optional(options.l1), 0);
    requireAtLeast("The number of steps a round", options.stepsPerRound, 1);
    requireAbove("The time", options.seconds, 0);
    requireAtLeast("The number of rounds", options.rounds, 1);
    requireAtLeast("The stop error", options.stopError, 0);
    if (options.devices.empty())
        throw InputError("No device is chosen; choose at least one.");
}

} // namespace lehr
