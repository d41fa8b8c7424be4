#pragma once

#include "core/model/chip.h"

#include <optional>

class QComboBox;

namespace lehr {

/// Offers no chip, and each one that Lehr can estimate a cost on.
[[nodiscard]] QComboBox* createChipList(std::optional<Chip> chosen = {});
[[nodiscard]] std::optional<Chip> chosenChip(const QComboBox& list);

} // namespace lehr
