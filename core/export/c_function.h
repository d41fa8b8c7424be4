#pragma once

#include "core/export/export_plan.h"
#include "core/expr/printer.h"

#include <span>
#include <string>
#include <vector>

namespace lehr {

/// The model as constant arrays and functions, in C or one of its relatives, OpenCL C and GLSL.
class CFunctionWriter {
public:
    CFunctionWriter(const ExportPlan& plan, Language language);

    /// NAME() and NAME_in_range(), after all that they need.
    [[nodiscard]] std::string write();
    /// The definition of an array NAME_`suffix`.
    [[nodiscard]] std::string floatArray(std::string_view suffix, std::span<const double> values) const;

private:
    [[nodiscard]] std::string array(std::string_view type, std::string_view suffix,
                                    const std::vector<std::string>& items) const;
    [[nodiscard]] std::string signature(std::string_view result, std::string_view suffix,
                                        std::string_view parameters) const;
    [[nodiscard]] std::string floats(std::string_view parameter, std::size_t count, bool isOutput) const;

    [[nodiscard]] std::string layerArrays(std::size_t layer) const;
    [[nodiscard]] std::string integerWeights(std::size_t layer, std::span<const double> weights) const;
    [[nodiscard]] std::string layerFunction(std::size_t layer);
    [[nodiscard]] std::string activationFunction(std::size_t layer);
    [[nodiscard]] std::string networkStatements() const;
    [[nodiscard]] std::string mainFunction();
    [[nodiscard]] std::string rangeFunction() const;

    const ExportPlan& m_plan;
    const Topology& m_topology;
    const std::string& m_name;
    Language m_language;
    TapePrinter m_printer;
    bool m_isAveraged;
};

} // namespace lehr
