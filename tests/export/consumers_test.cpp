// Every export, run by the program that it is meant for.

#include "core/compute/opencl/opencl_device.h"
#include "core/export/export_plan.h"
#include "tests/export/export_cases.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>

namespace lehr::test {
namespace {

/// Works in a folder of its own under the build folder, which stays there to be looked at.
class Consumer : public testing::Test {
protected:
    Consumer()
    {
        std::filesystem::remove_all(folder);
        std::filesystem::create_directories(folder);
    }

    void write(const std::string& name, const std::string& content) const
    {
        std::ofstream(folder / name, std::ios::binary) << content;
    }

    /// Writes each case's export, and its rows as that export takes them.
    void exportAll(ExportFormat format)
    {
        for (const ExportCase& tested : cases) {
            const ExportOptions options{format, tested.name, tested.clamp, format == ExportFormat::C,
                                        canHoldInterval(format) ? tested.interval : std::nullopt};
            write(fmt::format("{}.{}", tested.name, fileSuffix(format)), exportModel(tested.model, options).content);
            const ExportPlan plan(tested.model, options, {});
            std::string text;
            for (std::vector<double> row : tested.rows) {
                for (std::size_t input = 0; input < row.size(); ++input)
                    row[input] -= plan.inputs[input].origin();
                text += fmt::format("{}\n", fmt::join(row, " "));
            }
            write(tested.name + ".in", text);
        }
    }

    template <typename Number>
    [[nodiscard]] std::vector<Number> readNumbers(const std::string& name) const
    {
        std::ifstream file(folder / name);
        std::vector<Number> numbers;
        for (std::string word; file >> word;)
            numbers.push_back(static_cast<Number>(std::strtod(word.c_str(), nullptr)));
        return numbers;
    }

    [[nodiscard]] bool succeeds(const std::string& command) const
    {
        return std::system(fmt::format("cd '{}' && {}", folder.string(), command).c_str()) == 0;
    }

    void dropIntervals()
    {
        std::erase_if(cases, [](const ExportCase& tested) { return tested.interval.has_value(); });
    }

    void expectAllOutputs() const
    {
        for (const ExportCase& tested : cases)
            expectOutputs(tested, readNumbers<double>(tested.name + ".out"));
    }

    void runInPython(const std::string& consumer, ExportFormat format, const std::string& flags = {})
    {
        if (consumer == "formula" || consumer == "json" || consumer == "mesa")
            std::ranges::for_each(cases, &ExportCase::dropAwkwardRows);
        if (!canHoldInterval(format))
            dropIntervals();
        exportAll(ExportFormat::Json);
        exportAll(format);
        std::string command =
            fmt::format("'{0}/export/python.sh' {1} '{0}/export/consumers.py' {2}", LEHR_TESTS_DIR, flags, consumer);
        for (const ExportCase& tested : cases)
            command += ' ' + tested.name;
        ASSERT_TRUE(succeeds(command));
        expectAllOutputs();
    }

    void runSingleCells(const std::string& spreadsheet)
    {
        std::erase_if(cases, [](const ExportCase& tested) {
            return !exportModel(tested.model, {ExportFormat::Formula, tested.name, tested.clamp}).warnings.empty();
        });
        ASSERT_GE(cases.size(), 10U);
        runInPython(spreadsheet, ExportFormat::Formula);
    }

    /// main.c, which includes every header twice.
    void writeCProgram()
    {
        exportAll(ExportFormat::C);
        std::string includes;
        std::string calls;
        for (const ExportCase& tested : cases) {
            includes += fmt::format("#include \"{0}.h\"\n#include \"{0}.h\"\n", tested.name);
            calls += fmt::format("    failures += RUN({}, {}, {});\n", tested.name, tested.model.encoding.inputs.size(),
                                 tested.outputCount());
        }
        write("main.c", includes + R"(#include <stdio.h>
#define RUN(f, inputs, outputs) (run(f, #f ".in", #f ".out", inputs, outputs) || !f##_self_test())
static int run(void (*f)(const float*, float*), const char* from, const char* to, int inputs, int outputs)
{
    FILE *in = fopen(from, "r"), *out = fopen(to, "w");
    float x[64], y[64];
    for (int i = 0; fscanf(in, "%f", &x[i % inputs]) == 1; ++i) {
        if ((i + 1) % inputs != 0)
            continue;
        f(x, y);
        for (int j = 0; j < outputs; ++j)
            fprintf(out, "%.9g\n", (double)y[j]);
    }
    return fclose(in) || fclose(out);
}
int main(void)
{
    int failures = 0;
)" + calls + "    return failures;\n}\n");
    }

    const std::string strict = " -Wall -Wextra -Werror -pedantic -Wshadow -Wconversion -Wdouble-promotion ";
    std::vector<ExportCase> cases = exportCases();
    std::filesystem::path folder =
        std::filesystem::path(LEHR_EXPORTS_DIR) / testing::UnitTest::GetInstance()->current_test_info()->name();
};

TEST_F(Consumer, Gcc)
{
    writeCProgram();
    ASSERT_TRUE(succeeds("gcc -std=c99 -O2" + strict + "main.c -lm && ./a.out"));
    expectAllOutputs();
    EXPECT_TRUE(succeeds("g++ -x c++ -std=c++11 -fsyntax-only" + strict + "main.c"));
}

TEST_F(Consumer, TheCHeaderOffersNamesRangesAndASelfTestThatCanFail)
{
    exportAll(ExportFormat::C);
    write("main.c", R"(#include "hostile.h"
#include "linear.h"
#include "unix_time.h"
#define expf(x) (1.01f * expf(x))
#include "far_product.h"
#include <stdio.h>
int main(void)
{
    const float inside = 1700000030 - UNIX_TIME_INPUT0_ORIGIN, outside = 60, missing = NAN;
    const float gap[LINEAR_INPUT_COUNT] = {NAN, 1, 1, 100000.1f}, mean[] = {10.29615f, 1, 1, 100000.1f};
    float a[LINEAR_OUTPUT_COUNT], b[LINEAR_OUTPUT_COUNT];
    linear(gap, a);
    linear(mean, b);
    printf("%d%d%d %d %d ", unix_time_in_range(&inside), unix_time_in_range(&outside), unix_time_in_range(&missing),
           far_product_self_test(), fabsf(a[0] - b[0]) < 0.01f);
    for (int i = -1; i <= HOSTILE_OUTPUT_COUNT; ++i)
        printf("%s|", hostile_class_name(i));
    return 0;
})");
    write("expected", fmt::format("100 0 1 |{}||", fmt::join(hostileNames(), "|")));
    EXPECT_TRUE(succeeds("gcc -std=c99" + strict + "main.c -lm && ./a.out | diff - expected"));
}

TEST_F(Consumer, OpenCl)
{
    dropIntervals();
    exportAll(ExportFormat::OpenCl);
    std::string source;
    std::string branches;
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const auto& [name, model, clamp, rows, expected, ordinaryRows, interval] = cases[index];
        source += exportModel(model, {ExportFormat::OpenCl, name, clamp}).content;
        branches += fmt::format("if (which == {}) {}(x, y);\n", index, name);
    }
    source += R"(__kernel void run(int which, __global const float* in, int inputs, __global float* out, int outputs) {
        float x[64], y[64];
        for (int i = 0; i < inputs; ++i) x[i] = in[get_global_id(0) * inputs + i];
        )" + branches
              + "for (int i = 0; i < outputs; ++i) out[get_global_id(0) * outputs + i] = y[i]; }";

    ASSERT_FALSE(openClDevices().empty());
    OpenClDevice& device = openClDevices().front();
    cl::Program program(device.context(), source);
    ASSERT_NO_THROW(program.build("-cl-std=CL1.2 -Werror"))
        << program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device.handle());
    cl::CommandQueue queue(device.context(), device.handle());
    cl::KernelFunctor<int, cl::Buffer, int, cl::Buffer, int> run(program, "run");
    for (int index = 0; index < std::ssize(cases); ++index) {
        const ExportCase& tested = cases[index];
        std::vector<float> inputs = readNumbers<float>(tested.name + ".in");
        std::vector<float> outputs(tested.expected.size());
        const cl::Buffer results(device.context(), CL_MEM_WRITE_ONLY, outputs.size() * sizeof(float));
        run({queue, cl::NDRange(tested.rows.size()), cl::NDRange(1)}, index,
            cl::Buffer(queue, inputs.begin(), inputs.end(), true), static_cast<int>(tested.rows.front().size()),
            results, tested.outputCount());
        cl::copy(queue, results, outputs.begin(), outputs.end());
        expectOutputs(tested, {outputs.begin(), outputs.end()});
    }
}

TEST_F(Consumer, Glslang)
{
    std::string shader;
    for (const ExportCase& tested : cases)
        shader += exportModel(tested.model, {ExportFormat::Glsl, tested.name, tested.clamp}).content;
    shader +=
        "out vec4 colour;\nvoid main() { float y[1]; squared(float[](gl_FragCoord.x), y); colour = vec4(y[0]); }\n";
    write("desktop.frag", "#version 330\n" + shader);
    write("embedded.frag", "#version 300 es\nprecision highp float;\nprecision highp int;\n" + shader);
    EXPECT_TRUE(succeeds("glslangValidator desktop.frag && glslangValidator embedded.frag"));
}

TEST_F(Consumer, PythonWithoutPackages)
{
    runInPython("python", ExportFormat::Python, "-S -W error");
}

TEST_F(Consumer, NumPy)
{
    runInPython("numpy", ExportFormat::Python);
}

TEST_F(Consumer, PandasByNameWithLabelsAndDates)
{
    runInPython("pandas", ExportFormat::Python);
}

TEST_F(Consumer, OnnxRuntime)
{
    runInPython("onnx", ExportFormat::Onnx);
}

TEST_F(Consumer, FormulaAsItReads)
{
    runInPython("formula", ExportFormat::Formula);
}

TEST_F(Consumer, JsonAsDocumented)
{
    runInPython("json", ExportFormat::Json);
}

TEST_F(Consumer, GnumericSheet)
{
    runInPython("gnumeric", ExportFormat::Spreadsheet);
}

TEST_F(Consumer, GnumericSingleCells)
{
    runSingleCells("gnumeric");
}

// These need large packages, so they are labelled slow, and ./dev test-slow runs them.
class SlowConsumer : public Consumer {};

TEST_F(SlowConsumer, Mesa)
{
    ASSERT_TRUE(succeeds(fmt::format("'{}/export/python.sh' -m pip install --quiet moderngl==5.12.0", LEHR_TESTS_DIR)));
    runInPython("mesa", ExportFormat::Glsl);
}

TEST_F(SlowConsumer, LibreOfficeSheet)
{
    runInPython("libreoffice", ExportFormat::Spreadsheet);
}

TEST_F(SlowConsumer, LibreOfficeSingleCells)
{
    runSingleCells("libreoffice");
}

TEST_F(SlowConsumer, CortexM)
{
    writeCProgram();
    for (const std::string core : {"cortex-m0", "cortex-m4 -mfloat-abi=hard"})
        EXPECT_TRUE(succeeds(fmt::format("arm-none-eabi-gcc -std=c99 -Os -mcpu={}{}-c main.c", core, strict)));
}

} // namespace
} // namespace lehr::test
