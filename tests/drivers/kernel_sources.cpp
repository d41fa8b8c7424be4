// Writes every kind of program that Lehr would give a graphics card into a folder, for other makers' compilers.
#include "core/compute/batch/matrix_source.h"
#include "core/compute/opencl/kernel_source.h"
#include "tests/support/random_problem.h"

#include <cstdio>
#include <filesystem>
#include <fstream>

namespace lehr {
namespace {

void writeSources(const std::filesystem::path& folder)
{
    const auto write = [&](const std::string& name, const std::string& source) {
        std::ofstream(folder / (name + ".cl")) << source;
    };
    const DeviceLimits limits{.groupSize = 256, .localBytes = 64 << 10, .computeUnits = 32};
    RandomSequence random(1);
    write("natives", nativeCheckSource());
    // A network that fits in registers, and one that does not fit in local memory.
    for (const auto& [size, widths] :
         {std::pair{"small", std::vector{3, 10, 20, 3}}, std::pair{"large", std::vector{200, 130, 70, 3}}}) {
        const Topology topology = test::topologyOf(widths, {"tanh", "x*exp(x) + erf(sin(x))"}, true, true);
        const Samples samples = test::randomSamples(topology, 300, random);
        for (const auto& [name, moves] : {std::pair{"guided", MoveKind::Guided}, std::pair{"blind", MoveKind::Blind},
                                          std::pair{"classic", MoveKind::Classic}}) {
            Problem problem = test::problemOf(topology, samples, Loss::CrossEntropy, moves);
            const std::string stem = std::string(name) + '-' + size;
            write(stem, chainProgram(problem, chooseShape(problem, limits)).source);
            if (const auto general = generalShape(problem, limits))
                write(stem + "-general", chainProgram(problem, *general).source);
            if (moves == MoveKind::Classic)
                write(std::string("predict-") + size, predictionSource(problem, chooseShape(problem, limits)));
            if (moves == MoveKind::Guided) {
                write("quench", quenchProgram(problem, quenchShape(problem, limits)).source);
                problem.batches = std::make_shared<const BatchJob>(samples, 64, Optimiser::Adam);
                write(std::string("matrix-") + size, matrixSource(problem, tiledShape(problem, limits)));
            }
        }
    }
}

} // namespace
} // namespace lehr

int main(int argc, char** argv)
try {
    if (argc != 2)
        throw std::runtime_error("Usage: lehr-kernel-sources FOLDER");
    lehr::writeSources(argv[1]);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
