#pragma once

#include "core/model/run.h"

#include <string>
#include <vector>

namespace lehr {

/// The options of `lehr-cli train` that give a run's settings, whatever table or example they follow. A run that the
/// clock or the user ended is given the number of rounds it made.
[[nodiscard]] std::vector<std::string> repeatOptions(const Run& run, bool hasTestTable);

/// The options that read a table in the same way.
[[nodiscard]] std::vector<std::string> repeatReading(const ReadingOptions& reading);

/// Why those options would not give the very same model, as sentences. None if they would.
[[nodiscard]] std::vector<std::string> repeatCaveats(const Run& run);

/// Words joined for this system's shell, quoted where they need it.
[[nodiscard]] std::string shellLine(const std::vector<std::string>& words);

} // namespace lehr
