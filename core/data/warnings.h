#pragma once

#include <lehr/warning.h>

#include <algorithm>

namespace lehr {

/// Appends those that the list does not have yet.
inline void addWarnings(Warnings& list, const Warnings& more)
{
    for (const Warning& warning : more) {
        if (std::ranges::find(list, warning.text, &Warning::text) == list.end())
            list.push_back(warning);
    }
}

[[nodiscard]] inline std::vector<std::string> sentencesOf(const Warnings& warnings)
{
    std::vector<std::string> sentences(warnings.size());
    std::ranges::transform(warnings, sentences.begin(), &Warning::sentence);
    return sentences;
}

} // namespace lehr
