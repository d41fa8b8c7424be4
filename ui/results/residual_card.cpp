#include "ui/results/residual_card.h"

#include "core/data/column_units.h"
#include "ui/charts/legend.h"
#include "ui/common/label.h"
#include "ui/common/text.h"

#include <QComboBox>
#include <QHBoxLayout>

#include <cmath>
#include <numbers>

namespace lehr {
namespace {

const Column* columnNamed(const RowSheet& sheet, const std::string& name)
{
    const std::vector<const Column*> columns = sheet.columns();
    const auto found = std::ranges::find(columns, name, &Column::name);
    return found == columns.end() ? nullptr : *found;
}

/// A level's rows are spread sideways, so that they do not hide one another.
double placeOfRow(const Column& column, std::uint32_t row, const std::vector<double>& levelPlaces)
{
    const double value = column.values[row];
    if (!column.hasLabels() || std::isnan(value))
        return value;
    return levelPlaces[static_cast<std::size_t>(value)] + 0.6 * (std::fmod(row * std::numbers::phi, 1) - 0.5);
}

} // namespace

RowSheets sheetsOf(const Dataset& dataset, const Run* run, int target)
{
    RowSheets sheets{std::make_shared<const RowSheet>(dataset, false, run, target)};
    if (dataset.heldOutTable != dataset.table)
        sheets.push_back(std::make_shared<const RowSheet>(dataset, true, run, target));
    return sheets;
}

Tone toneOf(RowRole role)
{
    return role == RowRole::Training  ? Tone::Accent
           : role == RowRole::HeldOut ? Tone::Warm
           : role == RowRole::New     ? Tone::Good
                                      : Tone::Muted;
}

ResidualCard::ResidualCard(const QString& plotName, SelectedRows& selection, QWidget* parent)
    : Card(tr("Residuals"), parent)
    , m_against(new QComboBox)
    , m_legend(new Legend({}))
    , m_plot(new SeriesPlot(plotName))
    , m_plots(new QHBoxLayout)
{
    m_against->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_against->setMinimumContentsLength(9);
    connect(m_against, &QComboBox::activated, this, [this] {
        m_chosen = m_against->currentText();
        replot();
    });
    m_plot->shareSelection(selection);
    addToHeader(m_legend);
    addToHeader(fieldLabel(tr("against"),
                           tr("What to plot the residuals against. A trend along the rows or the time is drift, and "
                              "one along a column is something that the model has missed."),
                           m_against));
    addToHeader(m_against);
    m_plots->addWidget(m_plot, 3);
    body()->addLayout(m_plots, 1);
}

SeriesPlot::Content ResidualCard::contentOf(const RowSheets& sheets, const Run& run, int target,
                                            const std::string& against)
{
    const RowSheet& own = *sheets.front();
    const Feature& feature = run.model.encoding.targets[target];
    const Column& axis = *columnNamed(own, against);
    const std::optional<std::size_t> place = findColumn(*own.table, against);
    const std::string unit = &axis == &own.predicted ? unitOf(feature)
                             : place && &own.table->columns[*place] == &axis
                                 ? unitOf(*own.table, *place, run.data.units)
                                 : "";
    SeriesPlot::Content content{
        toQString(nameWithUnit(against, unit)),
        feature.isCategory() ? tr("probability of the true class")
                             : toQString(nameWithUnit(tr("measured − predicted").toStdString(), unitOf(feature)))};
    content.marksZero = !feature.isCategory();
    content.xIsTime = axis.type == ColumnType::Time;
    content.xLevels = axis.hasLabels() ? toQStrings(axis.labels) : QStringList();
    for (const std::string& role : own.role.labels)
        content.series.push_back({toQString(role), toneOf(static_cast<RowRole>(content.series.size()))});

    for (const auto& sheet : sheets) {
        const Column* column = columnNamed(*sheet, against);
        if (!column || column->hasLabels() != axis.hasLabels())
            continue;
        std::vector<double> levelPlaces;
        for (const std::string& label : column->hasLabels() ? column->labels : std::vector<std::string>())
            levelPlaces.push_back(static_cast<double>(std::ranges::find(axis.labels, label) - axis.labels.begin()));
        for (std::uint32_t row = 0; row < column->values.size(); ++row) {
            const QPointF point(placeOfRow(*column, row, levelPlaces), sheet->residual.values[row]);
            const RowRole role = sheet->roleOf(row);
            if (!std::isfinite(point.x() + point.y()) || role == RowRole::Unused)
                continue;
            SeriesPlot::Series& series = content.series[static_cast<std::size_t>(role)];
            series.points.push_back(point);
            if (sheet.get() == &own)
                series.rows.push_back(row);
        }
    }
    return content;
}

void ResidualCard::showRun(RowSheets sheets, std::shared_ptr<const Run> run, int target)
{
    m_sheets = std::move(sheets);
    m_run = std::move(run);
    m_target = target;
    const RowSheet& sheet = *m_sheets.front();
    m_against->clear();
    for (const Column* column : sheet.columns()) {
        const bool isPlottable = column->type != ColumnType::Text && column->type != ColumnType::Empty
                                 && column->labels.size() <= maximumLevels;
        if (isPlottable && column != &sheet.role && column != &sheet.residual)
            m_against->addItem(toQString(column->name));
    }
    const bool hasNewRows = sheet.roleOf(sheet.table->rowCount() - 1) == RowRole::New;
    m_against->setCurrentText(
        toQString(hasNewRows || sheet.predicted.hasLabels() ? sheet.number.name : sheet.predicted.name));
    m_against->setCurrentText(m_chosen);
    setTitle(sheet.predicted.hasLabels() ? tr("Confidence in the true class") : tr("Residuals"));
    replot();
}

void ResidualCard::showMessage(const QString& message)
{
    m_sheets.clear();
    m_against->clear();
    m_legend->setEntries({});
    m_plot->setContent({.emptyText = message});
}

void ResidualCard::addPlot(QWidget* plot)
{
    m_plots->addWidget(plot, 2);
}

void ResidualCard::replot()
{
    m_plot->setContent(contentOf(m_sheets, *m_run, m_target, m_against->currentText().toStdString()));
    QList<Legend::Entry> entries;
    for (const SeriesPlot::Series& series : m_plot->content().series) {
        if (!series.points.empty())
            entries.append({series.name, series.tone});
    }
    m_legend->setEntries(entries);
}

} // namespace lehr
