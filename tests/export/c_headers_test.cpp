// Both C headers, under the compilers that they are meant for. tests/chips runs them on simulated chips.

#include "core/data/random_sequence.h"
#include "core/export/chip/arduino.h"
#include "core/export/integer/integer_model.h"
#include "tests/export/consumer.h"

#include <lehr/error.h>

#include <fmt/ranges.h>

namespace lehr::test {
namespace {

class CHeader : public Consumer {
protected:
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

    /// integers.c, which fails unless every header gives Lehr's own bits, for usual rows and for any others.
    void writeIntegerProgram()
    {
        std::string program;
        std::string calls;
        RandomSequence random(1);
        for (const ExportCase& tested : cases) {
            if (tested.interval || !tested.model.encoding.derived.empty() || tested.model.encoding.bound.width > 0)
                continue;
            const ExportOptions options{ExportFormat::CInt, tested.name, tested.clamp, true};
            write(tested.name + ".h", exportModel(tested.model, options).content);
            const Model fixed = withConstantsFixed(tested.model);
            ExportPlan plan(fixed, options, {});
            const IntegerModel model = makeIntegerModel(plan);
            Words inputs;
            for (const std::vector<double>& row : tested.rows)
                std::ranges::copy(model.encode(row), std::back_inserter(inputs));
            for (std::size_t cell = 0; cell < 40 * plan.inputs.size(); ++cell) {
                const int anyWord = static_cast<int>(random.below(65536)) - 32768;
                inputs.push_back(
                    static_cast<std::int16_t>(std::array{anyWord, anyWord, -32768, 32767}[random.below(4)]));
            }
            program += fmt::format("#include \"{0}.h\"\nstatic const int16_t {0}_x[] = {{{1}}}, {0}_y[] = {{{2}}};\n",
                                   tested.name, fmt::join(inputs, ",\n"), fmt::join(model.program.run(inputs), ",\n"));
            calls +=
                fmt::format("        + DIFFERS({}, {}, {})\n", tested.name, plan.inputs.size(), plan.outputs.size());
        }
        write("integers.c", program + R"(
#define DIFFERS(f, inputs, outputs) (differs(f, f##_x, f##_y, sizeof f##_x / 2, inputs, outputs) || !f##_self_test())
static int differs(void (*f)(const int16_t*, int16_t*), const int16_t* x, const int16_t* y, unsigned count,
                   unsigned inputs, unsigned outputs)
{
    int16_t got[64];
    for (; count > 0; count -= inputs, x += inputs) {
        f(x, got);
        for (unsigned j = 0; j < outputs; ++j) {
            if (got[j] != *y++)
                return 1;
        }
    }
    return 0;
}
int main(void)
{
    return 0
)" + calls + ";\n}\n");
    }

    void expectEveryCompilerTakes(const std::string& file) const
    {
        for (const std::string compiler :
             {"gcc", "clang-19", "avr-gcc -mmcu=atmega328p", "arm-none-eabi-gcc -mcpu=cortex-m0"}) {
            // On an AVR a double is a float, and the library has one function for both.
            const std::string warnings = strict + (compiler.starts_with("avr") ? "-Wno-double-promotion" : "");
            for (const std::string language : {"-std=c99", "-x c++ -std=c++11"})
                EXPECT_TRUE(succeeds(fmt::format("{} {} -fsyntax-only{} {}", compiler, language, warnings, file)))
                    << compiler << ' ' << language;
        }
    }

    const std::string strict = " -Wall -Wextra -Werror -pedantic -Wshadow -Wconversion -Wdouble-promotion ";
};

TEST_F(CHeader, FloatsMatchTheReference)
{
    writeCProgram();
    ASSERT_TRUE(succeeds("gcc -std=c99 -O2" + strict + "main.c -lm && ./a.out"));
    expectAllOutputs();
    expectEveryCompilerTakes("main.c");
}

TEST_F(CHeader, ItOffersNamesRangesAndASelfTestThatCanFail)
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

TEST_F(CHeader, IntegersMatchBitForBitWithoutUndefinedBehaviour)
{
    writeIntegerProgram();
    EXPECT_TRUE(succeeds("gcc -std=c99 -fsanitize=undefined -fno-sanitize-recover=all integers.c && ./a.out"));
    expectEveryCompilerTakes("integers.c");
    // This core has neither floats nor division, so either would call the compiler's library.
    EXPECT_TRUE(succeeds("arm-none-eabi-gcc -mcpu=cortex-m0 -nostdlib -e main integers.c"));
}

TEST_F(CHeader, TheArduinoLibrarysSketchBuilds)
{
    const std::string arduino = "/usr/share/arduino/hardware/arduino/avr";
    for (const ExportFormat format : {ExportFormat::C, ExportFormat::CInt}) {
        const Export header = exportModel(exportCase("hostile").model, {format, "sensor"});
        for (const auto& [path, contents] : arduinoLibrary(header, "sensor")) {
            std::filesystem::create_directories((folder / path).parent_path());
            write(path, contents);
        }
        EXPECT_TRUE(succeeds(fmt::format("avr-gcc -x c++ -std=gnu++11 -Os -mmcu=atmega328p -DF_CPU=16000000 -Wall "
                                         "-Werror -I{0}/cores/arduino -I{0}/variants/standard "
                                         "-Isensor/src -include Arduino.h -c sensor/examples/Predict/Predict.ino",
                                         arduino)));
        EXPECT_THROW(std::ignore = arduinoLibrary(header, "loop"), InputError);
    }
}

} // namespace
} // namespace lehr::test
