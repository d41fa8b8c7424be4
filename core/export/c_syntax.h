#pragma once

#include "core/expr/printer.h"

#include <span>
#include <string>
#include <vector>

namespace lehr {

/// Declarations in C or one of its relatives, OpenCL C and GLSL. Each name is the prefix and a suffix.
class CSyntax {
public:
    /// The printer must outlive it.
    CSyntax(Language language, std::string prefix, TapePrinter& printer)
        : m_language(language)
        , m_name(std::move(prefix))
        , m_printer(printer)
    {
    }

    /// The definition of an array PREFIX_`suffix`.
    [[nodiscard]] std::string floatArray(std::string_view suffix, std::span<const double> values) const;

protected:
    [[nodiscard]] std::string array(std::string_view type, std::string_view suffix,
                                    const std::vector<std::string>& items) const;
    [[nodiscard]] std::string signature(std::string_view result, std::string_view suffix,
                                        std::string_view parameters) const;
    /// A parameter that is an array.
    [[nodiscard]] std::string floats(std::string_view parameter, std::size_t count, bool isOutput) const;

    Language m_language;
    std::string m_name;
    TapePrinter& m_printer;
};

} // namespace lehr
