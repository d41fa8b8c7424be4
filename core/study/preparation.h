#pragma once

#include "core/compute/engine_factory.h"
#include "core/model/study.h"

namespace lehr {

/// The kernels that an entry needs, or why it cannot be trained.
struct Preparation {
    std::size_t entry = 0;
    std::vector<Problem> problems;
    std::string failure;
};

/// For the entries that have no trials, whose `moves` it fills in. Throws InputError if no entry can be trained.
[[nodiscard]] std::vector<Preparation> prepareNewEntries(Study& study, const Dataset& dataset);

/// Builds into the disk cache, which makes a run's own start quick. Gives the reason if the entry cannot run there.
[[nodiscard]] std::string buildAhead(const Preparation& preparation, const DeviceInfo& device,
                                     const EngineFactory& factory);

} // namespace lehr
