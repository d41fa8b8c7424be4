#pragma once

#include "core/compute/engine.h"
#include "core/compute/problem.h"

#include <memory>
#include <ostream>
#include <string>
#include <vector>

namespace lehr::test {

/// Where the arithmetic runs. The kernels' shapes all run on the first OpenCL device, whatever it is, by telling the
/// generator of other limits. LEHR_TEST_DEVICE names another.
enum class Backend {
    Host,
    Native,   // The shape that the device itself gets.
    Avx2,     // The CPU shape, eight rows wide, with too little local memory for anything.
    Gpu,      // The GPU shapes, with 48 KiB of local memory.
    SmallGpu, // 64 members and 16 KiB, which pushes all but small networks onto the general path.
};

struct EngineCase {
    std::string name;
    Backend backend;
    std::vector<int> widths;
    std::vector<std::string> activations;
    std::size_t rows;
    Loss loss = Loss::Mse;
    bool softmax = false;
    bool hasInputScales = false; // Such a case also has row weights.
    bool hasStage = false;       // That of everyKindOfStage().
    Kernels kernels = Kernels::Specialised;
};

inline std::ostream& operator<<(std::ostream& stream, const EngineCase& test)
{
    return stream << test.name;
}

/// Of the OpenCL device that kernels are tested on.
std::size_t testDeviceIndex();

/// Throws if there is no OpenCL device: a kernel test never passes without running its kernel.
std::unique_ptr<PopulationEngine> makeTestEngine(Backend backend, const Problem& problem);

/// The cases, and each one that runs kernels again on the general program.
std::vector<EngineCase> onBothPrograms(std::vector<EngineCase> cases);

} // namespace lehr::test
