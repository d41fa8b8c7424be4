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

    /// Where a chip has two kinds of memory, an array in flash can only be read by element().
    enum class Memory { Flash, Ordinary };

    /// The definition of an array PREFIX_`suffix`.
    [[nodiscard]] std::string floatArray(std::string_view suffix, std::span<const double> values,
                                         Memory memory = Memory::Flash) const;

protected:
    [[nodiscard]] std::string array(std::string_view type, std::string_view suffix,
                                    const std::vector<std::string>& items, Memory memory = Memory::Flash) const;
    /// The code that reads from such an array, of FLOAT or of BYTE.
    [[nodiscard]] std::string element(std::string_view suffix, std::string_view index,
                                      std::string_view kind = "FLOAT") const;
    [[nodiscard]] std::string signature(std::string_view result, std::string_view suffix,
                                        std::string_view parameters) const;
    /// A parameter that is an array.
    [[nodiscard]] std::string floats(std::string_view parameter, std::size_t count, bool isOutput) const;

    Language m_language;
    std::string m_name;
    TapePrinter& m_printer;
};

} // namespace lehr
