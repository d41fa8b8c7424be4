#pragma once

#include "core/export/c_syntax.h"
#include "core/export/export_plan.h"

namespace lehr {

/// The model as constant arrays and functions, in C or one of its relatives. The printer must outlive it.
class CFunctionWriter : public CSyntax {
public:
    CFunctionWriter(const ExportPlan& plan, Language language, TapePrinter& printer);

    /// NAME() and NAME_in_range(), after all that they need.
    [[nodiscard]] std::string write();

private:
    [[nodiscard]] std::string mainFunction(const std::string& networkStatements);
    [[nodiscard]] std::string noiseStatements(std::vector<Code>& neurons) const;
    [[nodiscard]] std::string rangeFunction() const;

    const ExportPlan& m_plan;
    const Topology& m_topology;
    bool m_isAveraged;
};

} // namespace lehr
