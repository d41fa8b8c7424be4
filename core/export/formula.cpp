// The model as equations: to read, in one spreadsheet cell an output, or as a sheet with a column a neuron.

#include "core/export/equations.h"
#include "core/export/spreadsheet_cells.h"
#include "core/export/writers.h"
#include "core/model/predictions_csv.h"

#include <lehr/error.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace lehr {
namespace {

std::vector<Code> inputCells(const ExportPlan& plan, std::size_t row)
{
    std::vector<Code> cells(plan.inputs.size());
    for (std::size_t column = 0; column < cells.size(); ++column)
        cells[column] = cellName(column, row);
    return cells;
}

std::string singleCellFormulas(const ExportPlan& plan)
{
    const std::vector<Code> inputs = inputCells(plan, 2);
    const auto keepInline = [](const std::string&, Code definition) {
        std::ignore = cellFormula(definition); // Gives up as soon as a part is too long.
        return definition;
    };
    std::string text = fmt::format("# For a spreadsheet, a cell for each output, with the inputs in {}{}:\n",
                                   inputs.front().text, inputs.size() > 1 ? " to " + inputs.back().text : "");
    for (const Code& output : writeEquations(plan, Language::Spreadsheet, inputs, keepInline))
        text += cellFormula(output) + '\n';
    return text;
}

} // namespace

std::string writeFormula(ExportPlan& plan)
{
    std::string text = plan.comment("# ") + "#\n# x0 is input [0], and y0 is output [0].\n\n";
    const std::vector<Code> inputs = elementsOf("x{}", plan.inputs.size());
    const auto addLine = [&](const std::string& name, const Code& definition) {
        text += fmt::format("{} = {}\n", name, definition.text);
        return Code{name};
    };
    const std::vector<Code> outputs = writeEquations(plan, Language::Plain, inputs, addLine);
    for (std::size_t output = 0; output < outputs.size(); ++output)
        addLine(fmt::format("y{}", output), outputs[output]);

    try {
        return text + '\n' + singleCellFormulas(plan);
    } catch (const InputError& limit) {
        plan.warnings.push_back(
            {"no-single-cell", fmt::format("{} So there is none for a single cell; the spreadsheet format gives each "
                                           "neuron a cell of its own.",
                                           limit.what())});
        return fmt::format("{}\n# {}\n", text, plan.warnings.back().text);
    }
}

std::string writeSpreadsheet(const ExportPlan& plan)
{
    // A whole line of the description is one cell. The inputs and outputs come first, and then the working.
    std::string text = "\uFEFF"; // Without a byte order mark, Excel does not read the file as UTF-8.
    for (const std::string& line : plan.description)
        text += csvTextCell("# " + line) + '\n';
    text += "# Type the inputs into the last row and fill it down. Type a time as a date or a time of day.\n";
    const std::size_t row = plan.description.size() + 3;

    std::vector<std::string> headings;
    std::vector<std::string> cells;
    for (const Feature& input : plan.model.encoding.inputs) {
        headings.push_back(csvTextCell(input.name));
        const double mean = input.isCategory() ? 0 : input.fromAxis(0);

        cells.push_back(fmt::format("{:.12g}", asInCell(input, mean)));
    }
    for (const std::string& name : plan.outputNames())
        headings.push_back(
            csvTextCell(plan.isClassifier() ? plan.model.encoding.targets.front().name + ':' + name : name));
    cells.resize(headings.size());

    const auto quotedFormula = [](const Code& code) { return '"' + cellFormula(code) + '"'; };
    const auto addColumn = [&](const std::string& name, const Code& definition) {
        headings.push_back(name);
        cells.push_back(quotedFormula(definition));
        return cellName(cells.size() - 1, row);
    };
    const std::vector<Code> outputs = writeEquations(plan, Language::Spreadsheet, inputCells(plan, row), addColumn);
    std::ranges::transform(outputs, &cells[plan.inputs.size()], quotedFormula);
    return fmt::format("{}{}\n{}\n", text, fmt::join(headings, ","), fmt::join(cells, ","));
}

} // namespace lehr
