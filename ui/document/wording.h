#pragma once

#include "core/model/names.h"
#include "core/model/run.h"
#include "ui/common/text.h"

#include <QString>

namespace lehr {

/// What the window calls each of the core's choices.
template <typename Choice>
[[nodiscard]] QString label(Choice choice)
{
    return toQString(labelOf(choice));
}
[[nodiscard]] QString label(Role role);
[[nodiscard]] QString label(ColumnType type);
[[nodiscard]] QString label(Phase phase);
/// A sentence on what happens in it.
[[nodiscard]] QString explain(Phase phase);
[[nodiscard]] QString label(Outcome outcome);

/// A preset's name where there is one; otherwise the text as typed, valid or not.
[[nodiscard]] QString activationLabel(const std::string& text);
/// The hidden layers' activations, each named once.
[[nodiscard]] QString activationsLabel(const Topology& topology);
[[nodiscard]] QString levelLabel(const std::string& level);
/// The one number that stands for a fit: the accuracy for classes, else the worst error if that is the loss, else the
/// RMSE. Without a target it is over all of them, and says so.
[[nodiscard]] QString formatScore(const Metrics& metrics, Loss loss, std::optional<std::size_t> target = {});

/// Its own name, or else its activations.
[[nodiscard]] QString runName(const Run& run);
/// A number, or the level that it is the index of.
[[nodiscard]] QString formatValue(const Feature& feature, double value);
/// How it ended, in a line.
[[nodiscard]] QString describe(const Run& run);

/// Empty for a column that is not cyclic.
[[nodiscard]] QString cycleLabel(double period);

} // namespace lehr
