// backprop_bench MNIST_FOLDER JOB:DEVICES[:untiled|:clblast]...
// A job is small, wide or table; peers.py runs the same three.

#include "core/compute/batch/matrix_engine.h"
#include "core/compute/opencl/opencl_device.h"
#include "core/compute/stopwatch.h"
#include "core/data/random_sequence.h"
#include "core/io/formats/idx.h"
#include "core/train/train.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zlib.h>

#ifdef LEHR_WITH_CLBLAST
#include <clblast.h>
#endif

#include <map>
#include <sstream>

namespace lehr {
namespace {

std::string unpackedFile(const std::string& path)
{
    const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.c_str(), "rb"), gzclose);
    if (!file)
        throw std::runtime_error("Cannot read " + path);
    std::string bytes;
    std::string piece(1 << 20, '\0');
    for (int count = 0; (count = gzread(file.get(), piece.data(), 1 << 20)) > 0;)
        bytes.append(piece, 0, count);
    return bytes;
}

Dataset mnistDataset(const std::string& folder)
{
    const auto part = [&](const std::string& name) {
        Table table = readIdx(unpackedFile(fmt::format("{}/{}-images-idx3-ubyte.gz", folder, name)), name);
        addIdxLabels(table, unpackedFile(fmt::format("{}/{}-labels-idx1-ubyte.gz", folder, name)), name);
        return std::make_shared<const Table>(std::move(table));
    };
    return makeDataset(part("train"), {}, {.scalesTargets = false}, part("t10k"));
}

/// 10,240 rows of 1024 uniform inputs. The class is the sign of their sum.
Dataset generatedDataset()
{
    constexpr std::size_t rows = 10'240;
    RandomSequence random(1);
    Table table{.name = "generated"};
    std::vector<double> sums(rows);
    for (std::size_t input = 0; input < 1024; ++input) {
        Column& column = table.columns.emplace_back(Column{.name = generatedColumnName(input)});
        for (double& sum : sums)
            sum += column.values.emplace_back(random.uniform() - 0.5);
    }
    for (double& sum : sums)
        sum = sum > 0 ? 1 : 0;
    table.columns.push_back({.name = "class", .values = sums});
    return makeDataset(std::make_shared<const Table>(std::move(table)), {.holdout = 0});
}

struct BenchJob {
    NetworkDesign design;
    TrainingOptions options;
};

BenchJob benchJob(const std::string& name)
{
    const std::map<std::string, BenchJob> jobs{
        {"small", {{{{30}}, {}, "tanh(x)"}, {.trainer = Trainer::Sgd, .weightDecay = 0, .batch = 64, .rounds = 10}}},
        {"wide", {{{{256}}}, {.trainer = Trainer::Adam, .weightDecay = 0, .batch = 256, .rounds = 10}}},
        {"table", {{{{512}}}, {.trainer = Trainer::Sgd, .weightDecay = 0, .batch = 256, .rounds = 100}}}};
    return jobs.at(name);
}

std::unique_ptr<Engine> makeUntiledEngine(const DeviceInfo& device, const Problem& problem)
{
    if (device.kind == DeviceKind::Host)
        return makeEngine(device, problem);
    OpenClDevice& openCl = openClDevices().at(std::stoul(device.id));
    return makeMatrixEngine(openCl, problem, untiledShape(openCl.limits()));
}

/// An epoch of nothing but the first layer's two products: less than any trainer built on CLBlast would take.
std::string timeClblast([[maybe_unused]] const BenchJob& job, [[maybe_unused]] const Samples& samples)
{
#ifdef LEHR_WITH_CLBLAST
    OpenClDevice& device = openClDevices().at(std::stoul(job.options.devices));
    cl::CommandQueue queue(device.context(), device.handle());
    const std::size_t rows = job.options.batch;
    const std::size_t inputs = samples.inputWidth;
    const std::size_t units = job.design.hidden->front();
    const auto matrix = [&](std::size_t size) {
        std::vector<float> values(size, 0.5F);
        return cl::Buffer(queue, values.begin(), values.end(), false);
    };
    const cl::Buffer x = matrix(rows * inputs), w = matrix(inputs * units), y = matrix(rows * units);
    const cl::Buffer gradient = matrix(inputs * units);
    const auto epochMilliseconds = [&] {
        using enum clblast::Transpose;
        constexpr auto byRows = clblast::Layout::kRowMajor;
        const Stopwatch watch;
        for (std::size_t row = 0; row < samples.rowCount(); row += rows) {
            for (const auto status : {clblast::Gemm(byRows, kNo, kNo, rows, units, inputs, 1.0F, x(), 0, inputs, w(), 0,
                                                    units, 0.0F, y(), 0, units, &queue()),
                                      clblast::Gemm(byRows, kYes, kNo, inputs, units, rows, 1.0F, x(), 0, inputs, y(),
                                                    0, units, 0.0F, gradient(), 0, units, &queue())}) {
                if (status != clblast::StatusCode::kSuccess)
                    throw std::runtime_error(fmt::format("CLBlast gave status {}", static_cast<int>(status)));
            }
        }
        queue.finish();
        return 1e3 * watch.seconds();
    };
    return fmt::format("{:.2f} ms an epoch", std::min({epochMilliseconds(), epochMilliseconds(), epochMilliseconds()}));
#else
    return "built without CLBlast";
#endif
}

std::string timeTraining(const BenchJob& job, const Dataset& dataset, bool isUntiled)
{
    TrainingHooks hooks;
    if (isUntiled)
        hooks.engineFactory = makeUntiledEngine;
    const TrainingSummary summary = trainModel(dataset, job.design, job.options, hooks).summary;
    std::string text =
        fmt::format("{:.2f} ms an epoch over {}, {:.2f} s to prepare, {:.2f}% of {} rows right",
                    1e3 * summary.seconds / static_cast<double>(summary.rounds), summary.rounds, summary.buildSeconds,
                    100 * summary.scores.heldOut.value_or(summary.scores.training).accuracy,
                    summary.scores.heldOut ? "test" : "training");
    for (const DeviceShare& device : summary.devices)
        text += fmt::format("; {:.0f}% on {}", 100 * device.share, device.name);
    return fmt::format("{} {}", text, fmt::join(sentencesOf(summary.warnings), " "));
}

void runBench(const std::string& folder, std::span<char*> requests)
{
    std::map<bool, Dataset> datasets;
    for (const char* request : requests) {
        std::istringstream parts(request);
        std::string name, devices, variant;
        for (std::string* part : {&name, &devices, &variant})
            std::getline(parts, *part, ':');
        BenchJob job = benchJob(name);
        job.options.devices = devices;
        const bool isGenerated = name == "table";
        if (!datasets.contains(isGenerated))
            datasets[isGenerated] = isGenerated ? generatedDataset() : mnistDataset(folder);
        const Dataset& dataset = datasets[isGenerated];
        fmt::print("{}: {}\n", request,
                   variant == "clblast" ? timeClblast(job, dataset.training)
                                        : timeTraining(job, dataset, variant == "untiled"));
        std::fflush(stdout);
    }
}

} // namespace
} // namespace lehr

int main(int count, char** arguments)
{
    try {
        if (count < 3)
            throw std::runtime_error(
                "Usage: backprop_bench MNIST_FOLDER small|wide|table:DEVICES[:untiled|:clblast]...");
        lehr::runBench(arguments[1], std::span(arguments, count).subspan(2));
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
