// The measurements that lehr-cli cannot make. Prints one JSON object.
//   lehr-measure peak DEVICE       the multiply-add peak
//   lehr-measure waiting DEVICE    builds, first progress and Stop; give it empty caches

#include "core/compute/background.h"
#include "core/compute/opencl/opencl_device.h"
#include "core/compute/opencl/opencl_engine.h"
#include "core/compute/stopwatch.h"
#include "core/train/train.h"
#include "tests/support/tables.h"

#include <fmt/format.h>

#include <thread>

namespace lehr {
namespace {

constexpr const char* peakSource = R"(
#define EACH _Pragma("unroll") for (int k = 0; k < 12; ++k)
__kernel void peak(__global V* out, float a, float b)
{
    V sums[12];
    EACH sums[k] = (V)(get_global_id(0) + k);
    _Pragma("unroll 8") for (int turn = 0; turn < 65536; ++turn)
        EACH sums[k] = fma(sums[k], (V)(a), (V)(b));
    V total = 0;
    EACH total += sums[k];
    out[get_global_id(0)] = total;
})";

void measurePeak(const DeviceInfo& info)
{
    OpenClDevice& device = openClDevices().at(std::stoul(info.id));
    const bool isCpu = device.limits().isCpu;
    const int lanes = isCpu ? device.limits().vectorWidth : 1;
    const std::size_t team = isCpu ? 1 : 256;
    const std::size_t items = 32 * team * info.computeUnits;
    cl::Program program(device.context(), peakSource);
    program.build(device.handle(), (isCpu ? fmt::format("-DV=float{}", lanes) : "-DV=float").c_str());
    cl::CommandQueue queue(device.context(), device.handle());
    const cl::Buffer out(device.context(), CL_MEM_WRITE_ONLY, items * lanes * sizeof(float));
    cl::KernelFunctor<cl::Buffer, float, float> peak(program, "peak");

    double seconds = 1e9;
    for (int repeat = 0; repeat < 10; ++repeat) {
        const Stopwatch watch;
        peak(cl::EnqueueArgs(queue, items, team), out, 0.999F, 0.5F).wait();
        seconds = std::min(seconds, watch.seconds());
    }
    fmt::print("{{\"gflops\": {}}}\n", 2.0 * 12 * 65536 * lanes * static_cast<double>(items) / seconds / 1e9);
}

struct Waits {
    double firstProgress = 0; // From the call to the first energy.
    double stop = 0;          // From the request to the last progress.
    double result = 0;        // From the request to the scored result.
};

Waits stopAfter(std::chrono::milliseconds delay, const Dataset& data, const NetworkDesign& design,
                const std::string& device)
{
    Waits waits;
    std::stop_source stop;
    double requested = 0;
    const Stopwatch watch;
    std::thread timer([&] {
        std::this_thread::sleep_for(delay);
        requested = watch.seconds();
        stop.request_stop();
    });
    const auto onProgress = [&](const Progress& progress) {
        waits.stop = watch.seconds();
        if (waits.firstProgress == 0 && progress.point.energy > 0)
            waits.firstProgress = waits.stop;
    };
    (void)trainModel(data, design, {.seconds = 60, .devices = device},
                     {.onProgress = onProgress, .stop = stop.get_token()});
    timer.join();
    return {waits.firstProgress, waits.stop - requested, watch.seconds() - requested};
}

void measureWaiting(const DeviceInfo& info)
{
    const Dataset data = test::exampleDataset("sqrt");
    const auto build = [&](const NetworkDesign& design, Kernels kernels = Kernels::Specialised) {
        OpenClDevice fresh(openClDevices().at(std::stoul(info.id)).handle(), info.id); // It has no programs in memory.
        std::ignore = fresh.context();
        const auto factory = [&](const DeviceInfo& /*device*/, const Problem& problem) {
            return makeOpenClEngine(fresh, problem, fresh.limits());
        };
        return trainModel(data, design, {.weightDecay = 0, .rounds = 1, .devices = info.id},
                          {.engineFactory = factory, .kernels = kernels})
            .summary.buildSeconds;
    };
    build({.hidden = std::vector<int>{}}); // The compiler's own start is paid once a process.
    const NetworkDesign design{std::vector{10, 20, 10}, {"x*exp(x)"}};
    const double general = build(design, Kernels::General);
    const double cold = build(design);
    const double cached = build(design);
    const Waits building =
        stopAfter(std::chrono::milliseconds(400), data, {std::vector{10, 21, 10}, {"x*tanh(x)"}}, info.id);
    const auto product = [](double a, double b, RandomSequence&) { return a * b; };
    const Waits large =
        stopAfter(std::chrono::seconds(5), makeDataset(test::tableOf(1'000'000, product), {}), {}, info.id);
    fmt::print(R"({{"Building the general programs": {}, "Building a specialised one": {}, "Loading that": {}, )"
               R"("First energy with a new activation": {}, "Stop during a build": {}, )"
               R"("Stop with a million rows, to the scored result": {}}})",
               general, cold, cached, building.firstProgress, building.stop, large.result);
}

} // namespace
} // namespace lehr

int main(int argc, char** argv)
try {
    if (argc != 3)
        throw lehr::InputError("Usage: lehr-measure peak|waiting DEVICE");
    const lehr::DeviceInfo device = lehr::selectDevices(argv[2]).devices.front();
    (std::string_view(argv[1]) == "peak" ? lehr::measurePeak : lehr::measureWaiting)(device);
    return lehr::leaveWithoutWaiting(0);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
