// Every export, run by the program that it is meant for.

#include "core/compute/opencl/opencl_device.h"
#include "tests/export/consumer.h"

#include <iterator>

namespace lehr::test {
namespace {

TEST_F(Consumer, OpenCl)
{
    dropIntervals();
    exportAll(ExportFormat::OpenCl);
    std::string source;
    std::string branches;
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const auto& [name, model, clamp, rows, expected, ordinaryRows, interval, allExpected] = cases[index];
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

TEST_F(Consumer, GnumericWorkbook)
{
    keepFirstAndLastRow();
    runInPython("gnumeric-workbook", ExportFormat::Xlsx);
}

TEST_F(Consumer, Octave)
{
    runInPython("octave", ExportFormat::Matlab);
}

TEST_F(Consumer, Chromium)
{
    runInPython("browser", ExportFormat::Html);
}

// These need large packages, so they are labelled slow, and ./dev test-slow runs them.
class SlowConsumer : public Consumer {};

TEST_F(SlowConsumer, Mesa)
{
    ASSERT_TRUE(succeeds(fmt::format("'{}/python.sh' -m pip install --quiet moderngl==5.12.0", LEHR_TESTS_DIR)));
    runInPython("mesa", ExportFormat::Glsl);
}

TEST_F(SlowConsumer, LibreOfficeSheet)
{
    runInPython("libreoffice", ExportFormat::Spreadsheet);
}

TEST_F(SlowConsumer, LibreOfficeWorkbook)
{
    keepFirstAndLastRow();
    runInPython("libreoffice-workbook", ExportFormat::Xlsx);
}

TEST_F(SlowConsumer, LibreOfficeSingleCells)
{
    runSingleCells("libreoffice");
}

} // namespace
} // namespace lehr::test
