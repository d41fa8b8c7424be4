#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace lehr {

/// What a search for inputs is to achieve, spelt as on the command line. A class's probability is TARGET:CLASS.
struct SearchRequest {
    // The goals: one, or two for a trade-off.
    std::vector<std::string> minimised;
    std::vector<std::string> maximised = {};
    std::vector<std::string> aims = {}; // TARGET=VALUE

    std::vector<std::string> requirements = {}; // TARGET<=VALUE or TARGET>=VALUE
    std::vector<std::string> fixed = {};        // COLUMN=VALUE
    std::vector<std::string> ranges = {};       // COLUMN=LOW:HIGH
    std::vector<std::string> fractional = {}; // Inputs that may take any value, although the table has only whole ones.
    bool mayLeaveData = false;
    std::optional<double> interval = {};     // Its probability. Unset: the usual one, if the model has it.
    std::optional<std::string> devices = {}; // Unset: the host.
    std::uint64_t seed = 1;

    bool operator==(const SearchRequest&) const = default;
};

} // namespace lehr
