#pragma once

#include "app/cli/console.h"
#include "app/cli/text_table.h"
#include "app/results/run_json.h"
#include "core/model/chip.h"
#include "core/model/run.h"

#include <string>
#include <vector>

// Models and their scores, as text.
namespace lehr::cli {

struct LabelledMetrics {
    std::string label;
    Metrics metrics;
};

/// The scores that are not `baselines` are also given for each target or class. `loss` decides which error leads.
[[nodiscard]] std::string metricsText(const std::vector<LabelledMetrics>& lines, const Encoding& encoding, Loss loss,
                                      const std::vector<LabelledMetrics>& baselines = {});
/// "held-out RMSE 1.39"
[[nodiscard]] std::string briefScore(const Run& run);

/// The task, the targets, the inputs and the layers.
[[nodiscard]] std::string networkText(const Encoding& encoding, const Topology* network);

/// How the run went, and its scores beside the baselines'.
[[nodiscard]] std::string runText(const Run& run);

} // namespace lehr::cli
