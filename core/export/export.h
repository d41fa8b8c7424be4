#pragma once

#include "core/model/metrics.h"
#include "core/model/names.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lehr {

struct Run;

enum class ExportFormat { C, CInt, OpenCl, Glsl, Python, Onnx, Formula, Spreadsheet, Json, Html, Xlsx, Matlab };

template <>
inline constexpr auto enumNames<ExportFormat> = nameList("c", "c-int", "opencl", "glsl", "python", "onnx", "formula",
                                                         "spreadsheet", "json", "html", "xlsx", "matlab");

struct ExportOptions {
    ExportFormat format = ExportFormat::C;
    std::string name = "model";          // Of the function; every other name in the file starts with it.
    bool clamp = false;                  // Holds each number to its trained range.
    bool selfTest = false;               // C headers only.
    std::optional<double> interval = {}; // Its probability. A page has the usual one unless this is set.
    std::optional<Chip> chip = {};       // To estimate the cost on. C headers only.
};

/// What is known of a model beyond itself.
struct ExportContext {
    std::optional<Metrics> heldOut;
    /// Its rows, if the table is at hand. An integer export is measured on them. No export holds any.
    std::shared_ptr<const Dataset> dataset = {};
    const Run* run = nullptr; // That it comes from, if any.
};

/// The run must outlive it.
[[nodiscard]] ExportContext contextOf(const Run& run);

/// How the integers of ExportFormat::CInt are read: a value is its offset + its scale × the integer.
struct IntegerReport {
    std::vector<double> inputScales;
    std::vector<double> inputOffsets;
    std::vector<double> outputScales;
    std::vector<double> outputOffsets;
    double maxError = 0;      // Against the float model, in the outputs' units.
    double maxErrorShare = 0; // The same, as a share of an output's range.
    std::string sentences;    // On that error, and on the integers' own score.
};

struct Export {
    std::string content;     // The file: UTF-8, unless the format is binary.
    std::string description; // The comment that it starts with, as plain lines.
    std::size_t weightBytes = 0;
    std::size_t multiplyAdds = 0; // For one row.
    Warnings warnings;
    std::optional<IntegerReport> integers = {};
    std::optional<ChipCost> cost = {}; // An estimate.
    std::string sketch = {};           // For a C header: an Arduino program that calls it.
};

/// The same bytes under any locale. Throws InputError if the name cannot be used, or the format cannot hold the model.
[[nodiscard]] Export exportModel(const Model& model, ExportOptions options, const ExportContext& context = {});

/// The integer header where the model has one, and otherwise the float one, with its cost on the chip.
[[nodiscard]] Export smallestHeader(Chip chip, const Model& model, const ExportContext& context);

/// Without the dot.
[[nodiscard]] std::string_view fileSuffix(ExportFormat format);

constexpr bool isCHeader(ExportFormat format)
{
    return format == ExportFormat::C || format == ExportFormat::CInt;
}

constexpr bool canHoldInterval(ExportFormat format)
{
    using enum ExportFormat;
    return format == C || format == Python || format == Onnx || format == Html || format == Xlsx || format == Matlab;
}
constexpr bool isBinary(ExportFormat format)
{
    return format == ExportFormat::Onnx || format == ExportFormat::Xlsx;
}

} // namespace lehr
