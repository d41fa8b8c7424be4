#include "core/export/c_syntax.h"

#include "core/export/literals.h"

#include <fmt/format.h>

namespace lehr {

std::string CSyntax::array(std::string_view type, std::string_view suffix, const std::vector<std::string>& items,
                           Memory memory) const
{
    const std::string declarator = fmt::format("{} {}_{}[{}]", type, m_name, suffix, items.size());
    if (m_language == Language::Glsl)
        return fmt::format("const {} = {}[]({});\n", declarator, type, commaList(items));
    if (m_language == Language::OpenCl)
        return fmt::format("__constant {} = {{{}}};\n", declarator, commaList(items));
    return fmt::format("static const {}{} = {{{}}};\n", declarator, memory == Memory::Flash ? " LEHR_IN_FLASH" : "",
                       commaList(items));
}

std::string CSyntax::element(std::string_view suffix, std::string_view index, std::string_view kind) const
{
    const std::string plain = fmt::format("{}_{}[{}]", m_name, suffix, index);
    return m_language == Language::C ? fmt::format("LEHR_{}({})", kind, plain) : plain;
}

std::string CSyntax::floatArray(std::string_view suffix, std::span<const double> values, Memory memory) const
{
    std::vector<std::string> items;
    for (const double value : values)
        items.push_back(m_printer.number(value));
    return array("float", suffix, items, memory);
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
