#pragma once

#include "core/study/ranking.h"

// A study in words, the same in the window, on the command line and on exported charts.
namespace lehr {

/// "RMSE", "worst error", "error rate", and so on.
[[nodiscard]] std::string errorName(const Study& study);
/// "steps", "rounds" or "seconds".
[[nodiscard]] std::string budgetUnit(const Study& study);
[[nodiscard]] double budgetAmount(const Study& study);
/// "5 seeds, 2000 steps a run"
[[nodiscard]] std::string rulesText(const Study& study);

/// Places, counted from 1: "1, 3-5".
[[nodiscard]] std::string placesText(const std::vector<int>& places);
/// Who leads, and whether that means anything. Empty before any trial has ended.
[[nodiscard]] std::string comparisonVerdict(const Study& study, const std::vector<EntryStanding>& ranking);
/// For a crossed study, who has the best mean rank. Otherwise empty.
[[nodiscard]] std::string meanRankVerdict(const Study& study);

/// A dash if it is not finite.
[[nodiscard]] std::string threeDigits(double value);
/// "3 to 5", to three digits. Empty if it was not measured.
[[nodiscard]] std::string intervalText(const Interval& interval);

/// Its name, and what pruning left of it: "8 → 6 (2 inputs fewer)".
[[nodiscard]] std::string sizeLabel(const Study& study, const StudyEntry& entry);
/// The network that a search for the smallest chose, why, and its errors.
[[nodiscard]] std::string shrinkVerdict(const Study& study);

} // namespace lehr
