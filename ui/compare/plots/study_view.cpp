#include "ui/compare/plots/study_view.h"

#include "ui/common/text.h"

#include <algorithm>
#include <numeric>

namespace lehr {

StudyView::StudyView(Study shown)
    : study(std::move(shown))
    , ranking(rankEntries(study))
    , meanRanks(lehr::meanRanks(study))
{
}

QString StudyView::nameOf(int entry) const
{
    return toQString(study.entries[entry].name);
}

int StudyView::placeOf(int entry) const
{
    return static_cast<int>(std::ranges::find(ranking, entry, &EntryStanding::entry) - ranking.begin());
}

std::vector<int> StudyView::paintingOrder() const
{
    std::vector<int> order(count());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_partition(order, [&](int entry) { return entry != highlighted; });
    return order;
}

FitSample takeStudyFit(const Run& run, const Dataset& dataset)
{
    FitSample sample = FitSample::take(run.model, dataset, 0, SIZE_MAX);
    sample.thinTo(250);
    return sample;
}

} // namespace lehr
