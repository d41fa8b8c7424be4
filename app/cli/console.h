#pragma once

#include <lehr/warning.h>

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace lehr::cli {

using Json = nlohmann::ordered_json;

/// Results go to standard output, as text or as one JSON object; everything else goes to standard error.
class Console {
public:
    explicit Console(bool wantsJson)
        : m_wantsJson(wantsJson)
    {
    }

    [[nodiscard]] bool wantsJson() const { return m_wantsJson; }

    /// Part of the result that is known early. Beside JSON it goes to standard error.
    void announce(std::string_view text) const;
    /// Prints each sentence once, and keeps it for the JSON result. An empty one is ignored.
    void warn(const std::string& sentence);
    void warn(const Warnings& warnings);
    /// Prints one or the other.
    void finish(std::string_view text, Json json) const;
    /// The same, for work that was done and then could not be saved.
    void finishWithFailure(std::string_view text, Json json, std::string_view message) const;
    void fail(std::string_view message) const;

private:
    bool m_wantsJson;
    std::vector<std::string> m_warnings;
};

/// Throws std::system_error if the text cannot be written, unless no one is reading any more.
void writeOutput(std::string_view text);
void writeDiagnostic(std::string_view text);

} // namespace lehr::cli
