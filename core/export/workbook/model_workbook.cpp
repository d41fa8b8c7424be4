// A workbook whose first sheet takes the inputs and shows the outputs.
#include "core/data/column_units.h"
#include "core/data/encode_table.h"
#include "core/export/equations.h"
#include "core/export/spreadsheet_cells.h"
#include "core/export/workbook/network_sheets.h"
#include "core/export/writers.h"
#include "core/model/run.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace lehr {
namespace {

class WorkbookWriter {
public:
    explicit WorkbookWriter(const ExportPlan& plan)
        : m_plan(plan)
        , m_start(plan.startingRow())
        , m_file(static_cast<std::time_t>(
              std::clamp(plan.context.run ? plan.context.run->endedAt.value_or(1) : 1, 1.0, 1e10)))
        , m_front(m_file.addSheet("Model"))
    {
    }

    std::string write()
    {
        const XlsxSheet weights = m_file.addSheet("Weights");
        NetworkSheets networks(weights, m_file.addSheet("Working"));

        m_front.setWidths({32, 20, 10, 19, 19, 28});
        m_front.text({0, 0}, m_plan.title(), CellStyle::Title);
        m_front.text({1, 0}, "Type or choose the inputs in the yellow cells. An empty cell is a missing value.");
        const std::size_t firstInput = firstOutput + m_plan.outputs.size() + (m_plan.isClassifier() ? 3 : 2);
        const std::vector<Code> inputs = addInputs(firstInput, networks);

        Quantities neurons;
        const Samples encoded = encodeValues(m_plan.model.encoding, m_start);
        std::ignore =
            writeInputNeurons(m_plan, Language::Spreadsheet, inputs, [&](const std::string&, const Code& code) {
                const std::string label = fmt::format("Input neuron {}", neurons.size() + 1);
                return neurons.emplace_back(networks.addStep(label, {{code, encoded.inputs[neurons.size()]}}).front())
                    .code;
            });
        addOutputs(networks.addModel(m_plan, neurons));
        for (std::size_t row = firstInput + inputs.size() + 1; const std::string& line : m_plan.description)
            m_front.text({row++, 0}, line);
        return m_file.finish();
    }

private:
    static constexpr std::size_t firstOutput = 4;

    void addHeadings(std::size_t row, std::initializer_list<const char*> headings) const
    {
        for (std::size_t column = 0; const char* heading : headings)
            m_front.text({row, column++}, heading, CellStyle::Heading);
    }

    /// The cell of each input's number, or of its level's index.
    std::vector<Code> addInputs(std::size_t firstRow, NetworkSheets& networks)
    {
        addHeadings(firstRow - 1, {"Input", "Value", "Unit", "Trained from", "to"});
        std::vector<Code> cells;
        for (const Feature& input : m_plan.model.encoding.inputs) {
            const std::size_t row = firstRow + cells.size();
            const double start = m_start[cells.size()];
            m_front.text({row, 0}, input.name);
            m_front.text({row, 2}, unitOf(input));
            if (input.isCategory()) {
                cells.push_back(
                    networks.addStep("Level of " + input.name, {{addCategory(row, input, start), start}}).front().code);
                continue;
            }
            m_front.number({row, 1}, asInCell(input, start), input.isTime ? CellStyle::TypedTime : CellStyle::Typed);
            for (std::size_t column = 3; const double end : {input.minimum, input.maximum})
                m_front.number({row, column++}, asInCell(input, end),
                               input.isTime ? CellStyle::Time : CellStyle::Plain);
            if (input.period == 0) {
                m_front.formula(
                    {row, 5},
                    {fmt::format(
                        R"(IF(ISBLANK(B{0}),"missing",IF(OR(B{0}<D{0},B{0}>E{0}),"beyond the trained range"," ")))",
                        row + 1)},
                    std::string(" "), CellStyle::Warning);
            }
            cells.push_back(m_front.cell({row, 1}));
        }
        return cells;
    }

    /// The formula for its level's index, which is -1 for none. MATCH would take * and ? as wildcards.
    Code addCategory(std::size_t row, const Feature& input, double start)
    {
        if (!m_levels)
            m_levels = m_file.addSheet("Categories");
        const std::size_t column = std::exchange(m_levelColumns, m_levelColumns + 2);
        const std::string typed = m_front.cell({row, 1}).text;
        m_levels->text({0, column}, input.name, CellStyle::Heading);
        m_levels->text({0, column + 1}, "Chosen", CellStyle::Heading);
        for (std::size_t number = 1; const std::string& level : input.levels) {
            const std::string label = level.empty() ? "(missing)" : level;
            const bool isChosen = static_cast<double>(number) == start + 1;
            m_levels->text({number, column}, label);
            m_levels->formula(
                {number, column + 1},
                {fmt::format(R"(IF(EXACT({},{}&""),{},0))", m_levels->cell({number, column}).text, typed, number)},
                isChosen ? start + 1 : 0);
            if (isChosen)
                m_front.text({row, 1}, label, CellStyle::TypedText);
            ++number;
        }
        m_front.offer({row, 1}, m_levels->range({1, column}, {input.levels.size(), column}));
        const char* whenBlank = input.levels.front().empty() ? "0" : "-1";
        if (m_plan.model.encoding.missing == MissingInputs::Drop)
            whenBlank = "NA()";
        return {fmt::format("IF(ISBLANK({}),{},MAX({})-1)", typed, whenBlank,
                            m_levels->range({1, column + 1}, {input.levels.size(), column + 1}))};
    }

    void addOutputs(const Quantities& numbers)
    {
        addHeadings(firstOutput - 1, {m_plan.isClassifier() ? "Class" : "Output",
                                      m_plan.isClassifier() ? "Probability" : "Value", "Unit"});
        std::vector<Code> cells(numbers.size());
        std::ranges::transform(numbers, cells.begin(), &Quantity::code);
        TapePrinter printer(Language::Spreadsheet);
        const std::vector<Code> codes = m_plan.printOutputs(printer, cells);
        const std::vector<Feature>& targets = m_plan.model.encoding.targets;
        std::vector<double> results;
        for (const auto& [name, tape, variables] : m_plan.outputs) {
            const std::size_t index = results.size();
            std::vector<double> values(variables.size());
            std::ranges::transform(variables, values.begin(), [&](int pick) { return numbers[pick].value; });
            m_front.text({firstOutput + index, 0}, name);
            m_front.formula({firstOutput + index, 1}, codes[index],
                            results.emplace_back(evaluateTape(tape, tape.value, values)), CellStyle::Result);
            if (!m_plan.isClassifier()) {
                const Feature& target = targets[index < targets.size() ? index : (index - targets.size()) / 2];
                m_front.text({firstOutput + index, 2}, target.isTime ? "s" : unitOf(target));
            }
        }
        if (m_plan.isClassifier())
            addDecision(targets.front(), results);
    }

    void addDecision(const Feature& target, std::span<const double> results) const
    {
        const std::size_t last = firstOutput + target.levels.size() - 1;
        const auto likeliest = std::ranges::max_element(results.first(target.levels.size())) - results.begin();
        const std::string place =
            m_plan.model.threshold ? m_front.cell({last + 1, 1}).text + "+1"
                                   : fmt::format("MATCH(MAX({0}),{0},0)", m_front.range({firstOutput, 1}, {last, 1}));
        const std::size_t row = firstOutput + results.size();
        m_front.text({row, 0}, "Predicted " + target.name);
        m_front.formula({row, 1}, {fmt::format("INDEX({},{})", m_front.range({firstOutput, 0}, {last, 0}), place)},
                        target.levels[m_plan.model.threshold ? (results[2] > 0 ? 1 : 0) : likeliest],
                        CellStyle::Result);
    }

    const ExportPlan& m_plan;
    InputValues m_start;
    XlsxFile m_file;
    XlsxSheet m_front;
    std::optional<XlsxSheet> m_levels;
    std::size_t m_levelColumns = 0;
};

} // namespace

std::string writeWorkbook(const ExportPlan& plan)
{
    return WorkbookWriter(plan).write();
}

} // namespace lehr
