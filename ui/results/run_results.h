#pragma once

#include "core/insight/course.h"
#include "core/insight/importance.h"
#include "core/insight/learned_curves.h"
#include "core/insight/roc.h"
#include "ui/charts/fit_sample.h"
#include "ui/charts/series_plot.h"
#include "ui/results/residual_card.h"

#include <QCoreApplication>

#include <memory>
#include <stop_token>

namespace lehr {

struct Run;

/// What the Results page and the report say of one run and one of its targets.
class RunResults {
    Q_DECLARE_TR_FUNCTIONS(lehr::RunResults)
public:
    /// Passes the model over every row: for a background thread.
    RunResults(const Run& run, std::shared_ptr<const Dataset> dataset, int target, const std::stop_token& stop = {});

    /// Each target's errors, beside those of the baselines. These need no data.
    [[nodiscard]] static TextTable scores(const Run& run);
    /// A sentence on how often its intervals held, or on why it has none.
    [[nodiscard]] static QString coverage(const Run& run);

    [[nodiscard]] const FitSample& sample() const { return m_sample; }
    [[nodiscard]] const Dataset& dataset() const { return *m_dataset; }
    /// A sentence if the rows are no longer those that the run was scored on.
    [[nodiscard]] const QString& caveat() const { return m_caveat; }
    [[nodiscard]] const std::vector<Importance>& ranking() const { return m_ranking; }
    /// In the same order.
    [[nodiscard]] const std::vector<LearnedCurve>& curves() const { return m_curves; }
    [[nodiscard]] TextTable importance() const;
    /// For each row of that table, its share of the largest rise.
    [[nodiscard]] QList<double> importanceBars() const;
    [[nodiscard]] TextTable worstRows() const;
    [[nodiscard]] TextTable classScores() const;
    /// For each of those, its row in the project's table, or none if it is the test table's.
    [[nodiscard]] std::vector<std::optional<std::uint32_t>> worstTableRows() const;
    [[nodiscard]] const RowSheets& sheets() const { return m_sheets; }
    /// The inputs of up to a few thousand training rows.
    [[nodiscard]] std::vector<InputValues> inputRows() const;
    [[nodiscard]] SeriesPlot::Content residualHistogram() const;
    /// Empty for a model without lags.
    [[nodiscard]] SeriesPlot::Content overTime() const;

    /// For two classes: on the validation rows if there are any, or else the training rows; and on the held-out rows.
    [[nodiscard]] const std::pair<RocCurve, RocCurve>& rocCurves() const { return m_rocCurves; }

private:
    std::shared_ptr<const Dataset> m_dataset;
    FitSample m_sample;
    RowSheets m_sheets;
    std::vector<Importance> m_ranking;
    std::vector<std::pair<Answer, bool>> m_worst; // With whether it is held out.
    std::vector<LearnedCurve> m_curves;
    QString m_caveat;
    Course m_course;
    std::pair<RocCurve, RocCurve> m_rocCurves;
};

} // namespace lehr
