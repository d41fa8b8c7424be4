#include "core/compute/opencl/native_check.h"

#include "core/compute/opencl/command_stream.h"
#include "core/compute/opencl/kernel_source.h"
#include "core/compute/opencl/program_cache.h"

#include <cmath>

namespace lehr {

double nativeMathError(OpenClDevice& device, const std::string& prefix)
{
    std::vector<std::array<float, 2>> arguments(256);
    for (float x = -20; auto& each : arguments) {
        each = {x, 1 + std::exp2(x)};
        x += 0.1573F;
    }
    const BuiltProgram built = buildProgram(device, prefix + nativeCheckSource());
    CommandStream stream(device);
    stream.useQueue(built.queue);
    cl::Kernel kernel(built.program, "applyNatives");
    const cl::Buffer buffer = stream.constant(arguments);
    kernel.setArg(0, buffer);
    stream.launch(kernel, 1, arguments.size());

    double worst = 0;
    for (auto argument = arguments.begin();
         const auto& [power, reciprocal] : stream.read<std::array<float, 2>>(buffer, arguments.size())) {
        const double error =
            std::abs(power / std::exp2(double{(*argument)[0]}) - 1) + std::abs(double{reciprocal} * (*argument)[1] - 1);
        worst = std::max(worst, std::isnan(error) ? HUGE_VAL : error);
        ++argument;
    }
    return worst;
}

DeviceLimits checkedLimits(OpenClDevice& device)
{
    if (!device.limits().isCpu)
        device.judgeNatives([&] { return nativeMathError(device) < allowedNativeError; });
    return device.limits();
}

} // namespace lehr
