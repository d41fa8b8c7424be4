#pragma once

#include "core/data/encoding.h"

namespace lehr {

/// Labels a model's columns by DataOptions::units, and takes the labels off all others. The table may be null. With
/// one, a column that it lacks throws InputError.
void applyUnits(Encoding& encoding, const std::vector<std::string>& units, const Table* table);

/// The unit that a column was given, or else the one in its file. May be empty.
[[nodiscard]] std::string unitOf(const Feature& feature);
[[nodiscard]] std::string unitOf(const Table& table, std::size_t column, const std::vector<std::string>& units);
/// An empty unit takes the column off the list.
void setUnit(std::vector<std::string>& units, const Table& table, std::size_t column, const std::string& unit);

/// "speed (m/s)". A name that already ends in its unit stays as it is.
[[nodiscard]] std::string nameWithUnit(const std::string& name, const std::string& unit);
[[nodiscard]] inline std::string nameWithUnit(const Feature& feature)
{
    return nameWithUnit(feature.name, unitOf(feature));
}

} // namespace lehr
