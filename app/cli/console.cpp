#include "app/cli/console.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>

namespace lehr::cli {
namespace {

std::string jsonText(const Json& json)
{
    // A path or an argument need not be UTF-8.
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

bool writeTo(std::FILE* stream, std::string_view text)
{
    return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

} // namespace

void writeOutput(std::string_view text)
{
    if (!writeTo(stdout, text) && errno != EPIPE && errno != EIO)
        throw std::system_error(errno, std::generic_category(), "Cannot write to standard output");
}

void writeDiagnostic(std::string_view text)
{
    writeTo(stderr, text);
}

void Console::announce(std::string_view text) const
{
    writeTo(m_wantsJson ? stderr : stdout, text);
}

void Console::warn(const std::string& sentence)
{
    if (sentence.empty() || std::ranges::find(m_warnings, sentence) != m_warnings.end())
        return;
    m_warnings.push_back(sentence);
    writeDiagnostic(fmt::format("Warning: {}\n", sentence));
}

void Console::warn(const Warnings& warnings)
{
    for (const Warning& warning : warnings)
        warn(warning.sentence());
}

void Console::finish(std::string_view text, Json json) const
{
    json["warnings"] = m_warnings;
    writeOutput(m_wantsJson ? jsonText(json) : text);
}

void Console::finishWithFailure(std::string_view text, Json json, std::string_view message) const
{
    json["error"] = message;
    json["warnings"] = m_warnings;
    writeTo(stdout, m_wantsJson ? jsonText(json) : text);
    writeDiagnostic(fmt::format("Error: {}\n", message));
}

void Console::fail(std::string_view message) const
{
    writeDiagnostic(fmt::format("Error: {}\n", message));
    if (m_wantsJson)
        writeTo(stdout, jsonText({{"error", message}}));
}

} // namespace lehr::cli
