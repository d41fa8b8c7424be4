#pragma once

#include "core/io/table/table_text.h"

#include <string>

// Formats of text that are not a plain table. Each function recognises its own, makes `source` a plain table with the
// same line numbers as far as it can, and returns true. They throw InputError, which calls the text `name`.
namespace lehr {

/// FANN's training file: three counts, then the inputs and the outputs of each row.
/// Unless it `mayRegroup` the numbers, the inputs and the outputs must each have their line.
bool readAsFann(TableText& source, const std::string& name, bool mayRegroup);

/// Weka's ARFF.
bool readAsArff(TableText& source, const std::string& name);

/// Tecplot's points, under a line "VARIABLES = ...".
bool readAsTecplot(TableText& source, const std::string& name);

/// Lines such as "temp:20.5,lux:100", which microcontrollers print. It refuses libsvm's "1:0.5 3:2".
bool readAsNamedValues(TableText& source, const std::string& name);

} // namespace lehr
