#pragma once

#include "core/compute/engine_factory.h"
#include "core/model/study.h"
#include "core/study/run_queue.h"

namespace lehr {

/// The kernels that an entry needs, or why it cannot be trained.
struct Preparation {
    std::size_t entry = 0;
    std::vector<Problem> problems;
    std::string failure;
    Kernels kernels = Kernels::Specialised;
};

/// For the entries that lack trials, whose `moves` it fills in. Throws InputError if no entry can be trained.
[[nodiscard]] std::vector<Preparation> prepareNewEntries(Study& study, const Dataset& dataset);

/// Builds the kernels that one device lacks, an entry at a time, until the queue is closed. Tells the queue of each
/// entry that is ready or has failed. `place` is the device's number in the queue.
void buildAhead(const std::vector<Preparation>& preparations, const DeviceInfo& device, const EngineFactory& factory,
                RunQueue& queue, int place);

} // namespace lehr
