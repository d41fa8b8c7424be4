#pragma once

#include "core/project/verbs.h"

#include <nlohmann/json.hpp>

// Results under the keys that docs/command-line.md promises. The command line prints them, and Python gets them too.
namespace lehr {

using Json = nlohmann::ordered_json;

[[nodiscard]] std::vector<std::string> hiddenActivations(const Topology& topology);
/// The point at which each epoch ended; none unless the run is backpropagation.
[[nodiscard]] std::vector<HistoryPoint> epochEnds(const Run& run);

[[nodiscard]] Json metricsJson(const Metrics& metrics, const Encoding& encoding);
[[nodiscard]] Json assessmentJson(const Assessment& assessment, const Encoding& encoding);
[[nodiscard]] Json runJson(const Run& run);
[[nodiscard]] Json chipCostJson(const ChipCost& cost);
[[nodiscard]] Json exportJson(const Export& exported, const ExportOptions& options);
[[nodiscard]] Json inputsJson(const Encoding& encoding, const InputValues& row);
[[nodiscard]] Json optimumJson(const Encoding& encoding, const Optimum& optimum);

} // namespace lehr
