#pragma once

#include "core/data/dataset.h"
#include "core/model/prediction.h"

#include <functional>

namespace lehr {

/// Gets a row's place among the samples, and its [network][output] before any softmax.
using OutputsVisitor = std::function<void(std::size_t row, std::span<const float> outputs)>;

/// Takes the first so many samples through each of a model's networks, in float. It visits from several threads.
void visitOutputs(const Model& model, const Samples& samples, std::size_t rows, const OutputsVisitor& visit);

/// Adds each row's interval or set to the predictions for these samples. Throws InputError if the model has none.
void addIntervals(Predictions& predictions, const Model& model, const Samples& samples, double probability);

/// The same with the usual probability, if the model has that.
void addUsualIntervals(Predictions& predictions, const Model& model, const Samples& samples);

} // namespace lehr
