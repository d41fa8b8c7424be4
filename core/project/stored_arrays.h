#pragma once

#include "core/data/table.h"
#include "core/model/run.h"
#include "core/project/parts.h"

#include <string>

// The numbers of a model or a table, as .npy files in a folder of the archive. Readers throw InputError with a cause.
namespace lehr {

constexpr std::size_t maximumSavedCells = 25'000'000;

void writeWeights(PartWriter& parts, const std::string& folder, const Model& model);
/// Checks the rest of the model, which has been read, and gives it its members.
void readWeights(PartReader& parts, const std::string& folder, Model& model);

void writeRunRows(PartWriter& parts, const std::string& folder, const RunRows& rows);
void readRunRows(PartReader& parts, const std::string& folder, RunRows& rows);

void writeOutOfFold(PartWriter& parts, const std::string& folder, const OutOfFold& predictions);
/// The run's model and rows have been read.
void readOutOfFold(PartReader& parts, const std::string& folder, Run& run);

void writeValues(PartWriter& parts, const std::string& folder, const Table& table);
/// Gives the table's columns, which have been read, their values.
void readValues(PartReader& parts, const std::string& folder, Table& table);

} // namespace lehr
