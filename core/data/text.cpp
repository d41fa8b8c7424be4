#include "core/data/text.h"
#include "core/expr/from_chars.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <memory>

namespace lehr {

std::string matchKey(std::string_view text)
{
    text = trimmed(text);
    utf8proc_uint8_t* folded = nullptr;
    const auto options = static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD);
    const auto length = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                     static_cast<utf8proc_ssize_t>(text.size()), &folded, options);
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(folded, std::free);
    if (length < 0)
        return std::string(text);
    return std::string(trimmed({reinterpret_cast<const char*>(folded), static_cast<std::size_t>(length)}));
}

std::optional<double> labelNumber(std::string_view label)
{
    std::string text(label.substr(label.starts_with('+') ? 1 : 0));
    std::ranges::replace(text, ',', '.');
    double value = 0;
    const auto [end, error] = fromChars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value))
        return std::nullopt;
    return value;
}

std::vector<std::string> nameWords(std::string_view name)
{
    std::vector<std::string> words;
    bool inWord = false;
    bool afterLower = false;
    for (const char c : name) {
        const bool isUpper = c >= 'A' && c <= 'Z';
        const bool isLower = c >= 'a' && c <= 'z';
        const bool isLetter = isUpper || isLower || c == '#' || (c & 0x80) != 0;
        if (isLetter && (!inWord || (isUpper && afterLower)))
            words.emplace_back();
        if (isLetter)
            words.back() += isUpper ? static_cast<char>(c - 'A' + 'a') : c;
        inWord = isLetter;
        afterLower = isLower;
    }
    return words;
}

bool isAmong(std::string_view word, std::initializer_list<std::string_view> words)
{
    return std::ranges::find(words, word) != words.end();
}

std::string inQuotes(std::string_view text)
{
    std::size_t length = std::min<std::size_t>(text.size(), 60);
    while (length < text.size() && (text[length] & 0xC0) == 0x80) // Not in the middle of a character.
        ++length;
    std::string shown(text.substr(0, length));
    std::ranges::replace_if(shown, [](unsigned char c) { return c < ' '; }, ' ');
    return fmt::format("\"{}{}\"", shown, length < text.size() ? "..." : "");
}

std::string quotedList(std::span<const std::string> texts)
{
    const std::size_t shown = std::min<std::size_t>(texts.size(), 12);
    std::string list;
    for (const std::string& text : texts.first(shown))
        list += (list.empty() ? "" : ", ") + inQuotes(text);
    return shown == texts.size() ? list : fmt::format("{} and {} more", list, texts.size() - shown);
}

std::string counted(std::size_t count, std::string_view noun)
{
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace lehr
