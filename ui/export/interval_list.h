#pragma once

#include <optional>

class QComboBox;

namespace lehr {

struct Model;

/// Offers no interval, and those that the model has. If it has none, the tooltip says why.
[[nodiscard]] QComboBox* createIntervalList(const Model& model);
[[nodiscard]] std::optional<double> chosenInterval(const QComboBox& list);

} // namespace lehr
