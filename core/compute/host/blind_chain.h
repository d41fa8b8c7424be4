#pragma once

#include "core/compute/blind_moves.h"
#include "core/compute/engine.h"
#include "core/compute/host/batch_pass.h"

namespace lehr {

/// The host's twin of kernels/blind.cl. The pass's own buffers are the cache.
void moveBlind(const Problem& problem, std::span<const blind::VisitSite> sites, BatchPass& pass, std::span<float> state,
               const ChainControl& control, const Steps& steps);

} // namespace lehr
