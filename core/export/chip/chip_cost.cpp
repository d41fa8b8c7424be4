#include "core/export/chip/chip_cost.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace lehr {
namespace {

struct Board {
    std::string_view name;
    double flashBytes;
    double ramBytes;
    double megahertz;
};

/// The Uno's bootloader takes 512 bytes. Chips with an Arm core come in many sizes.
Board boardOf(Chip chip)
{
    constexpr std::array boards{Board{"an Arduino Uno", 32'256, 2048, 16},
                                Board{"a typical Cortex-M0", 32'768, 4096, 48},
                                Board{"a typical Cortex-M4", 262'144, 65'536, 80}};
    return boards.at(static_cast<std::size_t>(chip));
}

const nlohmann::json& pricesOn(Chip chip)
{
    static const nlohmann::json prices = nlohmann::json::parse(
#include "embedded/prices.json.inc"
    );
    return prices.at(std::string(nameOf(chip)));
}

double totalPrice(const Tally::Counts& counts, const nlohmann::json& prices)
{
    double total = 0;
    for (const auto& [term, count] : counts)
        total += count * prices.value(term, 0.0);
    return total;
}

} // namespace

ChipCost costOn(Chip chip, const Tally& tally)
{
    const nlohmann::json& prices = pricesOn(chip);
    double deepest = 0;
    for (const std::string& call : tally.calls)
        deepest = std::max(deepest, prices.at("calls").value(call, 0.0));
    const auto whole = [](double amount) { return static_cast<std::size_t>(std::llround(amount)); };
    return {tally.dataBytes + whole(totalPrice(tally.flash, prices.at("flash"))),
            whole(totalPrice(tally.ram, prices.at("ram")) + deepest),
            whole(totalPrice(tally.cycles, prices.at("cycles")))};
}

std::string costInWords(const ChipCost& cost)
{
    return fmt::format("about {} bytes of flash, {} bytes of RAM and {} cycles", cost.flashBytes, cost.ramBytes,
                       cost.cycles);
}

std::string timeInWords(Chip chip, const ChipCost& cost)
{
    const double megahertz = boardOf(chip).megahertz;
    const double milliseconds = static_cast<double>(cost.cycles) / megahertz / 1000;
    return fmt::format("{:.{}g} ms at {} MHz", milliseconds, milliseconds < 99 ? 2 : 6, megahertz);
}

Warnings fitWarnings(Chip chip, const ChipCost& cost, ExportFormat format)
{
    constexpr double tightShare = 0.85; // The estimate may be 15% low, and a program needs room too.
    const Board board = boardOf(chip);
    const double flashShare = static_cast<double>(cost.flashBytes) / board.flashBytes;
    const double ramShare = static_cast<double>(cost.ramBytes) / board.ramBytes;
    const double share = std::max(flashShare, ramShare);
    if (share < tightShare)
        return {};
    const bool lacksFlash = flashShare >= ramShare;
    return {{"chip-too-small",
             fmt::format("This model {} fit: it needs about {} bytes of {}, and {} has {}. {} smaller network.",
                         share > 1 ? "won't" : "may not", lacksFlash ? cost.flashBytes : cost.ramBytes,
                         lacksFlash ? "flash" : "RAM", board.name, lacksFlash ? board.flashBytes : board.ramBytes,
                         format == ExportFormat::C ? "The integer header is smaller, or you can search for a"
                                                   : "Search for a")}};
}

} // namespace lehr
