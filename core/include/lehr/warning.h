#pragma once

#include <optional>
#include <string>
#include <vector>

namespace lehr {

/// The change of one setting that would settle a warning, or overrule a decision.
struct Remedy {
    std::string purpose; // The start of a sentence, such as "To keep it".
    std::string setting; // As on the command line, without the dashes.
    std::string value;   // Empty for a flag.

    bool operator==(const Remedy&) const = default;
};

/// Something that Lehr decided, assumed or doubts.
struct Warning {
    std::string code; // For programs, such as "missing-code". It stays the same when the text is reworded.
    std::string text;
    std::vector<std::string> columns = {};
    std::optional<Remedy> remedy = {};

    /// The text, and then the remedy.
    [[nodiscard]] std::string sentence() const
    {
        if (!remedy)
            return text;
        const std::string quote =
            remedy->value.find(' ') != std::string::npos || remedy->value == "." || remedy->value == "," ? "'" : "";
        const std::string value = remedy->value.empty() ? "" : ' ' + quote + remedy->value + quote;
        return text + ' ' + remedy->purpose + ", set --" + remedy->setting + value + '.';
    }

    bool operator==(const Warning&) const = default;
};

using Warnings = std::vector<Warning>;

} // namespace lehr
