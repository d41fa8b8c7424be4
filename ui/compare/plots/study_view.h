#pragma once

#include "core/study/ranking.h"
#include "ui/charts/fit_sample.h"

#include <map>

namespace lehr {

using StudyFits = std::map<std::shared_ptr<const Run>, FitSample>;

/// All that a study's charts and table show.
struct StudyView {
    explicit StudyView(Study shown = {});

    [[nodiscard]] int count() const { return static_cast<int>(study.entries.size()); }
    [[nodiscard]] QString nameOf(int entry) const;
    /// In the ranking, from 0.
    [[nodiscard]] int placeOf(int entry) const;
    [[nodiscard]] const EntryStanding& standingOf(int entry) const { return ranking[placeOf(entry)]; }
    /// The entries, with the highlighted one last so that it lies on top.
    [[nodiscard]] std::vector<int> paintingOrder() const;
    [[nodiscard]] bool isDimmed(int entry) const { return highlighted >= 0 && highlighted != entry; }

    Study study;
    std::vector<EntryStanding> ranking;
    std::vector<MeanRank> meanRanks;
    StudyFits fits;
    int highlighted = -1;
};

/// Takes time: for a background thread.
[[nodiscard]] FitSample takeStudyFit(const Run& run, const Dataset& dataset);

} // namespace lehr
