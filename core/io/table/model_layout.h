#pragma once

#include "core/io/table/layout.h"

namespace lehr {

/// How surely a layout holds a model's columns.
enum class ModelFit { None, ByPosition, ByNameBetweenBlanks, ByName, ByNameOfGuessedHeader };

/// Corrects a layout that was guessed from the text alone, which a few rows say little about, and finds the model's
/// columns in it. If they are not there, it is left as it was.
ModelFit fitLayoutToModel(Layout& layout, std::span<const SampledRecord> records, const ModelNeeds& model,
                          bool hasDeclaredNames, std::optional<int> headerLine);

} // namespace lehr
