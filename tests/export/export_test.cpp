#include "core/export/export.h"

#include "core/export/integer/integer_model.h"
#include "tests/export/export_cases.h"
#include "tests/model/small_models.h"
#include "tests/support/random_problem.h"

#include <gmock/gmock.h>
#include <gtest/gtest-spi.h>

#include <locale>
#include <set>

namespace lehr::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::vector<ExportFormat> allFormats()
{
    std::vector<ExportFormat> formats;
    formats.reserve(enumNames<ExportFormat>.size());
    for (const std::string_view name : enumNames<ExportFormat>)
        formats.push_back(parseName<ExportFormat>(name));
    return formats;
}

Model modelOfShape(const std::vector<int>& widths, const std::string& activation = "tanh")
{
    Model model = lineModel();
    model.lead().topology = topologyOf(widths, {activation});
    model.lead().members = {{std::vector(model.lead().topology.weightCount(), 0.12345678F)}};
    return model;
}

void expectRefusal(const Model& model, const ExportOptions& options, const std::string& cause)
{
    EXPECT_THAT([&] { (void)exportModel(model, options); }, ThrowsMessage<InputError>(HasSubstr(cause)));
}

TEST(Export, TheCasesUseEveryOperationAndKindOfModel)
{
    std::set<Op> operations;
    std::set<std::pair<Task, WeightFormat>> kinds;
    for (const ExportCase& tested : exportCases()) {
        kinds.emplace(tested.model.encoding.task, tested.model.format);
        for (const Layer& layer : tested.model.lead().topology.layers) {
            for (const Instruction& instruction : layer.activation.valueTape().instructions)
                operations.insert(instruction.op);
        }
    }
    EXPECT_EQ(operations.size(), static_cast<std::size_t>(Op::Select) + 1);
    EXPECT_EQ(kinds.size(), 8U);
}

TEST(Export, TheComparisonRejectsASmallError)
{
    EXPECT_FATAL_FAILURE(expectOutputs(exportCase("squared"), {4.0002, 0, 9}), "row 0");
}

TEST(Export, EveryFormatOpensWithRangesErrorAndSizes)
{
    const Metrics heldOut{.rows = 12, .overall = {.rmse = 0.25, .maxError = 1.5}};
    for (const ExportFormat format : allFormats()) {
        const Export exported = exportModel(lineModel(), {format}, {heldOut});
        const std::string start = format == ExportFormat::Xlsx
                                      ? exported.description
                                      : exported.content.substr(0, format == ExportFormat::Html ? 4000 : 800);
        EXPECT_THAT(start, HasSubstr(", 0 to 5"));
        EXPECT_THAT(start, HasSubstr("On 12 held-out rows: RMSE 0.25, worst error 1.5."));
        EXPECT_THAT(start, HasSubstr(format == ExportFormat::CInt ? "bytes of weights and tables; 1 multiply-add a row."
                                                                  : "8 bytes of float weights; 1 multiply-add a row."));
    }
}

TEST(Export, IntegerWeightsArePacked)
{
    Model model = modelOfShape({1, 10, 1});
    model.format = WeightFormat::Int4;
    model.lead().members.front().scales = {0.12345678F, 0.12345678F / 7};
    const Export header = exportModel(model, {});
    EXPECT_EQ(header.weightBytes, 20 / 2 + 4 * (11 + 2));
    EXPECT_THAT(header.content,
                HasSubstr("unsigned char model_weights2[5] LEHR_IN_FLASH = {0xff, 0xff, 0xff, 0xff, 0xff};"));
    EXPECT_THAT(header.content, HasSubstr("int4 weights; 20 multiply-adds a row. The arithmetic is float."));
}

TEST(Export, IntegersStayCloseToTheFloatModelOnRowsTheyWereNotFittedTo)
{
    for (const char* name :
         {"cyclic", "scaled", "scaled_mean", "curved", "embedded", "only_embedded", "flagged", "learned", "floored",
          "missing_level", "three_days", "linear", "far_scales", "threshold"}) {
        ExportCase tested = exportCase(name);
        tested.dropAwkwardRows();
        const Model model = withConstantsFixed(tested.model);
        ExportPlan plan(model, {ExportFormat::CInt}, {});
        const IntegerModel integers = makeIntegerModel(plan);
        // An angle is ill-defined where a random network's sine and cosine are both near 0. And 16 bits resolve
        // the smallest values of a log column too coarsely for the steep activation of "floored".
        if (tested.name != "cyclic" && tested.name != "floored") {
            EXPECT_LE(integers.maxErrorShare, promisedIntegerError) << name;
        }
        for (std::size_t row = 0; row < tested.rows.size(); ++row) {
            const Words outputs = integers.program.run(integers.encode(tested.rows[row]));
            for (std::size_t output = 0; output < integers.maxErrors.size(); ++output) {
                EXPECT_NEAR(integers.program.outputs[output].valueOf(outputs[output]),
                            tested.expected[row * tested.outputCount() + output], 1.5 * integers.maxErrors[output])
                    << name << ", row " << row;
            }
        }
    }
}

TEST(Export, WhatHasNoIntegerFormIsNamed)
{
    expectRefusal(exportCase("derived").model, {ExportFormat::CInt}, "cannot derive \"ratio\" from several inputs");
    expectRefusal(exportCase("convolved").model, {ExportFormat::CInt}, "cannot bind categories");
    expectRefusal(lineModel(), {.format = ExportFormat::Python, .chip = Chip::CortexM0}, "Only the C exports");
}

TEST(Export, AModelTooLargeForTheChipDrawsAWarning)
{
    const Model model = modelOfShape({1, 100, 100, 1});
    EXPECT_THAT(sentencesOf(exportModel(model, {.chip = Chip::Atmega328p}).warnings),
                testing::ElementsAre(HasSubstr("won't fit")));
    EXPECT_THAT(sentencesOf(exportModel(model, {.chip = Chip::CortexM4}).warnings), testing::IsEmpty());
}

TEST(Export, OnlyAColumnThatAFloatCannotResolveIsTakenAsAnOffset)
{
    const Export header = exportModel(exportCase("unix_time").model, {});
    EXPECT_THAT(sentencesOf(header.warnings), testing::ElementsAre(HasSubstr("subtract 1700000000 first")));
    EXPECT_THAT(header.description, HasSubstr("\"t\" MINUS 1700000000"));
    EXPECT_THAT(sentencesOf(exportModel(exportCase("unix_time").model, {ExportFormat::Python}).warnings),
                testing::IsEmpty());
    EXPECT_THAT(sentencesOf(exportModel(exportCase("far_scales").model, {}).warnings), testing::IsEmpty());
}

TEST(Export, NumbersBeyondAFloatAreRefusedWhereTheArithmeticIsFloat)
{
    Model model = lineModel();
    model.encoding.inputs.front().maximum = 1e50;
    expectRefusal(model, {}, "\"x\" runs from 0 to 1e+50, which a float cannot hold");
    EXPECT_NO_THROW((void)exportModel(model, {ExportFormat::Python}));
}

TEST(Export, ANameThatCouldBreakTheCodeIsRefused)
{
    for (const std::string name : {"", "2x", "a b", "f(){}", "a\n", "_x", "a__b", "f_", "größe"})
        expectRefusal(lineModel(), {.name = name}, "cannot name a function");
    for (const std::string name : {"exp", "sqrtf", "float", "float4", "vec3", "lambda", "main", "gl", "M_PI", "y1"})
        expectRefusal(lineModel(), {.name = name}, "is taken");
    for (const std::string name : {"f", "net", "predict", "Strength2", "my_exp_model"})
        EXPECT_NO_THROW((void)exportModel(lineModel(), {.name = name}));
}

TEST(Export, ASpreadsheetsLimitsAreNeverPassed)
{
    const Export formula = exportModel(modelOfShape({1, 32, 32, 1}), {ExportFormat::Formula});
    EXPECT_THAT(sentencesOf(formula.warnings), testing::ElementsAre(HasSubstr("limit of 8192 characters")));
    EXPECT_THAT(formula.content, testing::Not(HasSubstr("\n=")));
    expectRefusal(modelOfShape({1, 800, 1}), {ExportFormat::Spreadsheet}, "limit of 8192 characters");
    expectRefusal(modelOfShape({1, 17000, 1}), {ExportFormat::Spreadsheet}, "16384 columns");
    const Model repetitive = modelOfShape({1, 1, 1}, "(((((x^32)^32)^32)^32)^32)^32");
    expectRefusal(repetitive, {ExportFormat::Spreadsheet}, "limit of 8192 characters");
    EXPECT_LT(exportModel(repetitive, {ExportFormat::Formula}).content.size(), 2000U);
}

TEST(Export, TheLocaleChangesNothing)
{
    struct Commas : std::numpunct<char> {
        [[nodiscard]] char do_decimal_point() const override { return ','; }
    };
    const Model& model = exportCase("random0").model;
    for (const ExportFormat format : allFormats()) {
        const std::string plain = exportModel(model, {format}).content;
        const std::locale earlier = std::locale::global(std::locale(std::locale::classic(), new Commas));
        EXPECT_EQ(exportModel(model, {format}).content, plain);
        std::locale::global(earlier);
    }
}

} // namespace
} // namespace lehr::test
