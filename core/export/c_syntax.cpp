#include "core/export/c_syntax.h"

#include "core/export/literals.h"

#include <fmt/format.h>

namespace lehr {

std::string CSyntax::array(std::string_view type, std::string_view suffix, const std::vector<std::string>& items) const
{
    const std::string declarator = fmt::format("{} {}_{}[{}]", type, m_name, suffix, items.size());
    if (m_language == Language::Glsl)
        return fmt::format("const {} = {}[]({});\n", declarator, type, commaList(items));
    return fmt::format("{} {} = {{{}}};\n", m_language == Language::C ? "static const" : "__constant", declarator,
                       commaList(items));
}

std::string CSyntax::floatArray(std::string_view suffix, std::span<const double> values) const
{
    std::vector<std::string> items;
    for (const double value : values)
        items.push_back(m_printer.number(value));
    return array("float", suffix, items);
}

std::string CSyntax::signature(std::string_view result, std::string_view suffix, std::string_view parameters) const
{
    return fmt::format("{}{} {}{}({})\n", m_language == Language::C ? "static inline " : "", result, m_name, suffix,
                       parameters);
}

std::string CSyntax::floats(std::string_view parameter, std::size_t count, bool isOutput) const
{
    if (m_language == Language::Glsl)
        return fmt::format("{} float {}[{}]", isOutput ? "out" : "in", parameter, count);
    return fmt::format("{}float* {}", isOutput ? "" : "const ", parameter);
}

} // namespace lehr
