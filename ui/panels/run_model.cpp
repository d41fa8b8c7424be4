#include "ui/panels/run_model.h"

#include "core/model/headline.h"
#include "core/model/verdict.h"
#include "ui/common/advice.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/document/wording.h"

#include <algorithm>

namespace lehr {

RunModel::RunModel(Document& document, TrainingController& controller, QObject* parent)
    : QAbstractTableModel(parent)
    , m_document(document)
    , m_controller(controller)
{
    connect(&document, &Document::runsChanged, this, &RunModel::reload);
    connect(&controller, &TrainingController::stateChanged, this, &RunModel::reload);
    reload();
}

int RunModel::runAt(const QModelIndex& index) const
{
    return index.isValid() ? m_rows[index.row()].run : -1;
}

std::vector<OverlaidRun> RunModel::overlays() const
{
    constexpr int firstFreeSeries = 3; // The chart's own lines have the colours before it.
    constexpr int freeSeries = 5;
    std::vector<OverlaidRun> overlays;
    for (int index = 0; const auto& run : m_document.project().runs) {
        if (m_overlaid.contains(run))
            overlays.push_back({tr("run %1").arg(run->number), firstFreeSeries + index % freeSeries, run});
        ++index;
    }
    return overlays;
}

int RunModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int RunModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : FieldCount;
}

QVariant RunModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const Row& row = m_rows[index.row()];
    const bool isShown = row.run == (m_controller.live() ? -1 : m_document.project().currentRun);
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return row.cells[index.column()];
    case Qt::CheckStateRole:
        if (index.column() != Number || row.run < 0)
            return {};
        return row.isOverlaid ? Qt::Checked : Qt::Unchecked;
    case Qt::ToolTipRole:
        return index.column() == Number ? tr("Tick a run to overlay its curve on the chart.")
                                        : plainToolTip(row.toolTip);
    case Qt::ForegroundRole:
        return isShown ? theme().text : theme().muted;
    case Qt::FontRole:
        return scaledFont({}, 1, isShown ? QFont::Medium : QFont::Normal);
    case Qt::SizeHintRole:
        return QSize(
            QFontMetrics(QFont()).horizontalAdvance(row.cells[index.column()].left(index.column() == Score ? 30 : 14))
                + (index.column() == Number ? 30 : 14),
            QFontMetrics(QFont()).height() + 7);
    case Qt::TextAlignmentRole:
        return static_cast<int>((index.column() == Score ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
    default:
        return {};
    }
}

Qt::ItemFlags RunModel::flags(const QModelIndex& index) const
{
    return QAbstractTableModel::flags(index)
        .setFlag(Qt::ItemIsEditable, index.column() == Name && runAt(index) >= 0)
        .setFlag(Qt::ItemIsUserCheckable, index.column() == Number && runAt(index) >= 0);
}

bool RunModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (runAt(index) < 0 || value == data(index, role))
        return false;
    const auto& run = m_document.project().runs[runAt(index)];
    if (role == Qt::CheckStateRole && index.column() == Number) {
        if (!m_overlaid.removeOne(run))
            m_overlaid << run;
    } else if (role == Qt::EditRole && index.column() == Name) {
        const bool wasOverlaid = m_overlaid.contains(run);
        m_document.renameRun(runAt(index), value.toString().trimmed());
        if (wasOverlaid)
            m_overlaid << run;
    } else {
        return false;
    }
    reload();
    return true;
}

void RunModel::reload()
{
    QList<Row> rows;
    const auto& runs = m_document.project().runs;
    for (int index = 0; index < std::ssize(runs); ++index) {
        const Run& run = *runs[index];
        const Scores& scores = run.summary.scores;
        rows.prepend(
            {index,
             {QString::number(run.number), runName(run),
              run.model.isRaced() ? tr("%1 networks").arg(run.model.networkCount())
                                  : toQString(run.model.lead().topology.shape()),
              formatScore(scores.judged(), run.summary.loss)
                  + (scores.excludedRows > 0 ? tr(", %1 excl.").arg(formatCount(scores.excludedRows)) : QString())},
             (QStringList{joinDetails({toQString(run.note), toQString(dayOf(run)), toQString(exclusionsInWords(scores)),
                                       describe(run)}),
                          toQString(run.summary.recipe.empty() ? run.summary.method : run.summary.recipe)}
              + inWindowTerms(warningsOf(run)))
                 .join('\n'),
             m_overlaid.contains(runs[index])});
    }
    if (const LiveRun* live = m_controller.live()) {
        const Topology topology = makeTopology(live->settings.design, *live->dataset);
        const bool isRace = isAutomatic(live->settings.design, live->settings.options);
        const bool isPaused = m_controller.state() == TrainingController::State::Paused;
        rows.prepend({-1,
                      {QString::number(m_document.project().lastRunNumber + 1),
                       isRace ? tr("automatic") : activationsLabel(topology),
                       isRace ? QString() : toQString(topology.shape()), isPaused ? tr("paused") : tr("running")}});
    }

    if (rows.size() != m_rows.size()) {
        beginResetModel();
        m_rows = std::move(rows);
        endResetModel();
    } else if (!rows.isEmpty()) { // Without a reset the view keeps its place.
        m_rows = std::move(rows);
        emit dataChanged(index(0, Number), index(rowCount() - 1, Score));
    }
    m_overlaid.removeIf([&](const auto& run) { return std::ranges::find(runs, run) == runs.end(); });
    emit overlaysChanged();
}

} // namespace lehr
