#include "core/compute/opencl/program_cache.h"

#include "core/compute/file_cache.h"

#include <fmt/format.h>

namespace lehr {
namespace {

/// Nothing here may assume finite values or reorder sums: the kernels rely on both. The id keeps two equal devices'
/// programs apart in PoCL, which would take their launches for launches of one kernel; see BuiltProgram::queue.
std::string buildOptions(const OpenClDevice& device)
{
    return "-cl-std=CL1.2 -cl-mad-enable -cl-denorms-are-zero -w -DDEVICE_ID=" + device.info().id;
}

/// The source, behind a comment with all else that its binary depends on.
std::string programKey(const OpenClDevice& device, const std::string& source)
{
    return fmt::format("// {}, {}, {}\n{}", device.info().name, device.info().driver, buildOptions(device), source);
}

std::optional<cl::Program> loadProgram(OpenClDevice& device, const std::vector<unsigned char>& binary)
{
    try {
        cl::Program program(device.context(), {device.handle()}, cl::Program::Binaries{binary});
        program.build(device.handle(), buildOptions(device).c_str());
        return program;
    } catch (const cl::Error&) {
        return std::nullopt; // The driver no longer takes it, so it is built again.
    }
}

cl::Program loadOrBuild(OpenClDevice& device, const std::string& source)
{
    const FileCache cache = FileCache::forKernels();
    const std::string key = programKey(device, source);
    if (const auto binary = cache.read(key)) {
        if (auto program = loadProgram(device, *binary))
            return *program;
    }

    cl::Program program(device.context(), source);
    try {
        program.build(device.handle(), buildOptions(device).c_str());
    } catch (const cl::BuildError&) {
        throw std::runtime_error("The kernels did not build:\n"
                                 + program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device.handle()));
    }
    cache.write(key, program.getInfo<CL_PROGRAM_BINARIES>().front());
    return program;
}

} // namespace

BuiltProgram buildProgram(OpenClDevice& device, const std::string& source)
{
    return device.programs().findOrBuild(source, [&] {
        return BuiltProgram{loadOrBuild(device, source), cl::CommandQueue(device.context(), device.handle())};
    });
}

bool isProgramCached(OpenClDevice& device, const std::string& source)
{
    return device.programs().contains(source) || FileCache::forKernels().contains(programKey(device, source));
}

} // namespace lehr
