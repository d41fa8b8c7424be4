#include "core/compute/opencl/program_choice.h"

#include "core/compute/background.h"
#include "core/compute/file_cache.h"
#include "core/compute/opencl/kernel_source.h"
#include "core/compute/opencl/opencl_engine.h"
#include "core/compute/opencl/program_cache.h"
#include "core/compute/warm_up.h"

namespace lehr {
namespace {

/// A CPU's compiler takes a core from the run for some seconds, which a shorter run does not win back.
constexpr double secondsWorthABuild = 20;

/// Notes that the program is wanted now.
bool wasWantedBefore(const std::string& source)
{
    const FileCache cache = FileCache::forKernels();
    const std::string key = "// Wanted, and not yet built\n" + source;
    const bool isKnown = cache.contains(key);
    cache.write(key, {});
    return isKnown;
}

} // namespace

KernelShape startingShape(OpenClDevice& device, const Problem& problem, const DeviceLimits& limits)
{
    const KernelShape specialised = chooseShape(problem, limits);
    if (problem.kernels == Kernels::Specialised || !canInterpret(problem.topology)
        || (problem.kernels == Kernels::Soonest && isProgramCached(device, chainProgram(problem, specialised).source)))
        return specialised;
    return generalShape(problem, limits).value_or(specialised);
}

std::shared_ptr<std::future<void>> startSpecialisedBuild(OpenClDevice& device, const Problem& problem,
                                                         const DeviceLimits& limits)
{
    const bool isRepeat = limits.isCpu && wasWantedBefore(chainProgram(problem, chooseShape(problem, limits)).source);
    if (limits.isCpu && problem.expectedSeconds < secondsWorthABuild && !isRepeat)
        return nullptr;

    Problem sample = problem;
    sample.kernels = Kernels::Specialised;
    sample.mayQuench = false;
    sample.table = std::make_shared<const RowTable>(*problem.table, problem.scoredRows);
    const auto task = std::make_shared<std::packaged_task<void()>>(
        [&device, sample, limits] { std::ignore = warmUp(*makeOpenClEngine(device, sample, limits), sample); });
    auto result = std::make_shared<std::future<void>>(task->get_future());
    buildInBackground(
        device.info().id, result, [task] { (*task)(); }, isRepeat || !limits.isCpu ? Worth::Finishing : Worth::OnlyNow);
    return result;
}

void buildForLater(OpenClDevice& device, const std::string& source)
{
    static const auto forever = std::make_shared<const int>();
    const auto build = [&device, source] {
        std::packaged_task<void()>([&] { std::ignore = buildProgram(device, source); })();
    };
    if (isProgramCached(device, source))
        runInBackground(build);
    else
        buildInBackground(device.info().id, forever, build, Worth::Finishing);
}

} // namespace lehr
