#pragma once

#include "core/data/encoding.h"

namespace lehr {

/// A number's feature over the given rows: centred and scaled to unit variance, unless `standardise` is false.
[[nodiscard]] Feature fitNumber(const Column& column, const RowList& rows, bool isLog, bool standardise);

/// The feature of a number that wraps. Its turn is the one that the rows use, such as 0 to 360 or -180 to 180.
[[nodiscard]] Feature fitCyclic(const Column& column, const RowList& rows, double period);

/// A category's feature, with the levels that occur in the given rows. Throws InputError if they are too many.
[[nodiscard]] Feature fitCategory(const Column& column, const RowList& rows, bool mayEmbed);

/// Gives an image's pixels one scale and one range. Scaled by itself, a pixel that is nearly always blank would shout.
void shareScaleOfPixels(std::vector<Feature>& inputs, ImageSize image);

/// Sets the encoding's bound vector, if the options ask for one. Throws InputError.
void bindCategories(Encoding& encoding, const Table& table, const DataOptions& options);

} // namespace lehr
