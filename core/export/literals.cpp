#include "core/export/literals.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8proc.h>

namespace lehr {
namespace {

bool isVisibleCharacter(utf8proc_int32_t character)
{
    const utf8proc_category_t category = utf8proc_category(character);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ZS;
}

} // namespace

std::string quotedText(std::string_view text, Alphabet alphabet)
{
    std::string literal = "\"";
    while (!text.empty()) {
        utf8proc_int32_t character = 0;
        const auto length =
            utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &character);
        if (length < 0)
            literal += "\\ufffd";
        else if (character == '"' || character == '\\')
            literal += {'\\', text.front()};
        else if (isVisibleCharacter(character) && (character < 128 || alphabet == Alphabet::Unicode))
            literal += text.substr(0, length);
        else
            literal += character > 0xFFFF ? fmt::format("\\U{:08x}", character) : fmt::format("\\u{:04x}", character);
        text.remove_prefix(length < 0 ? 1 : length);
    }
    return literal + '"';
}

std::string cStringLiteral(std::string_view text)
{
    std::string literal = "\"";
    for (const char character : text) {
        if (character == '"' || character == '\\' || character == '?')
            literal += {'\\', character};
        else if (character >= ' ' && character <= '~')
            literal += character;
        else
            literal += fmt::format("\\{:03o}", static_cast<unsigned char>(character));
    }
    return literal + '"';
}

std::string commaList(std::span<const std::string> items, std::size_t indent)
{
    constexpr std::size_t longestShortList = 60;
    constexpr std::size_t lineWidth = 110;
    if (std::string line = fmt::format("{}", fmt::join(items, ", ")); line.size() <= longestShortList)
        return line;

    const std::string lineBreak = '\n' + std::string(indent, ' ');
    std::string text;
    std::size_t column = lineWidth;
    for (const std::string& item : items) {
        if (!text.empty())
            text += ',';
        if (column + item.size() + 2 > lineWidth) {
            text += lineBreak + "   ";
            column = indent + 3;
        }
        text += ' ' + item;
        column += item.size() + 2;
    }
    return text + lineBreak;
}

} // namespace lehr
