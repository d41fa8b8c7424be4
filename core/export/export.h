#pragma once

#include "core/model/metrics.h"
#include "core/model/names.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lehr {

enum class ExportFormat { C, OpenCl, Glsl, Python, Onnx, Formula, Spreadsheet, Json };

template <>
inline constexpr auto enumNames<ExportFormat> =
    nameList("c", "opencl", "glsl", "python", "onnx", "formula", "spreadsheet", "json");

struct ExportOptions {
    ExportFormat format = ExportFormat::C;
    std::string name = "model";          // Of the function; every other name in the file starts with it.
    bool clamp = false;                  // Holds each number to its trained range.
    bool selfTest = false;               // C only.
    std::optional<double> interval = {}; // Its probability. C, Python and ONNX only.
};

struct Export {
    std::string content;     // The file: UTF-8, except for ONNX.
    std::string description; // The comment that it starts with, as plain lines.
    std::size_t weightBytes = 0;
    std::size_t multiplyAdds = 0; // For one row.
    Warnings warnings;
};

/// The same bytes under any locale. `heldOut` is quoted in the opening comment. Throws InputError if the name cannot be
/// used, or the format cannot hold the model.
[[nodiscard]] Export exportModel(const Model& model, const ExportOptions& options,
                                 const std::optional<Metrics>& heldOut = {});

/// Without the dot.
[[nodiscard]] std::string_view fileSuffix(ExportFormat format);

constexpr bool canHoldInterval(ExportFormat format)
{
    return format == ExportFormat::C || format == ExportFormat::Python || format == ExportFormat::Onnx;
}

} // namespace lehr
