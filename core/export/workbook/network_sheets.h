#pragma once

#include "core/export/export_plan.h"
#include "core/export/stored_layer.h"
#include "core/export/workbook/xlsx_file.h"

namespace lehr {

/// A formula, and what it comes to for the workbook's first inputs.
struct Quantity {
    Code code;
    double value = 0;
};
using Quantities = std::vector<Quantity>;

/// Writes the weights on one sheet, and on another the working, with a row for each step.
class NetworkSheets {
public:
    NetworkSheets(XlsxSheet weights, XlsxSheet working);

    /// A row of the working. Gives its cells.
    Quantities addStep(const std::string& label, const Quantities& quantities);
    /// The numbers that an OutputRule picks from.
    [[nodiscard]] Quantities addModel(const ExportPlan& plan, const Quantities& neurons);

private:
    Quantities addNetwork(const std::string& name, const Topology& topology, const Weights& network,
                          const Quantities& neurons);
    Quantities addInputStage(const std::string& name, const Topology& topology, const Weights& network,
                             const Quantities& neurons);
    Quantities addLayer(const std::string& name, const StoredLayer& layer, const Tape& activation,
                        const Quantities& inputs);
    /// A row of the weights. Gives its range.
    std::string addWeights(const std::string& label, std::span<const float> values);
    /// The range of the working's last row.
    [[nodiscard]] std::string lastStep(std::size_t width) const;

    XlsxSheet m_weights;
    XlsxSheet m_working;
    std::size_t m_weightRows = 0;
    std::size_t m_workingRows = 0;
    TapePrinter m_printer{Language::Spreadsheet};
};

} // namespace lehr
