#include "ui/rows/rows_page.h"

#include "core/data/column_formula.h"
#include "core/data/column_units.h"
#include "ui/common/card_splitter.h"
#include "ui/common/label.h"
#include "ui/common/text.h"
#include "ui/help/manual_window.h"
#include "ui/rows/row_view.h"

#include <lehr/error.h>

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QSplitter>

namespace lehr {
namespace {

/// The rows can be seen even if the run cannot read them, or the settings make no dataset.
RowSheets sheetsFor(const Project& project, const DatasetSource& rowsOfRun,
                    const std::shared_ptr<const Dataset>& planned, int target)
{
    try {
        if (rowsOfRun)
            return sheetsOf(*rowsOfRun(), project.current().get(), target);
    } catch (const InputError&) {
        return sheetsFor(project, nullptr, planned, target);
    }
    return {std::make_shared<const RowSheet>(planned ? *planned : Dataset{project.table}, false, nullptr, 0)};
}

QStringList headingsOf(const RowSheet& sheet, const std::vector<std::string>& units)
{
    const std::vector<const Column*> columns = sheet.columns();
    const std::size_t added = columns.size() - sheet.table->columns.size();
    QStringList headings;
    for (std::size_t index = 0; index < columns.size(); ++index)
        headings << toQString(
            nameWithUnit(columns[index]->name, index < added ? "" : unitOf(*sheet.table, index - added, units)));
    return headings;
}

} // namespace

RowsPage::RowsPage(Document& document, QWidget* parent)
    : QWidget(parent)
    , m_document(document)
    , m_residuals(new ResidualCard(tr("Plot of the rows"), document.selection()))
    , m_view(new RowView(document.selection()))
    , m_target(new QComboBox)
    , m_filter(new QLineEdit)
    , m_onlySelected(new QCheckBox(tr("Only selected rows")))
    , m_problem(new Label({}, Tone::Bad))
    , m_drift(new Label)
    , m_counts(new Label({}, Tone::Muted))
    , m_exclude(new QPushButton(tr("Exclude")))
    , m_include(new QPushButton(tr("Include Again")))
{
    setHelpTopic(this, "after-the-fit.md#the-rows");
    m_drift->setWordWrap(true);
    m_residuals->body()->addWidget(m_drift);
    fillPage(this, cardSplitter("rows", Qt::Vertical, {{m_residuals, 40}, {createTableCard(), 60}}));

    for (const auto signal : {&Document::runsChanged, &Document::datasetChanged})
        connect(&document, signal, this, &RowsPage::refresh);
    connect(&document, &Document::replaced, this, [this] {
        m_making.cancel();
        m_arranging.cancel();
        m_areSheetsOfRun = false;
        m_isStale = true;
        m_sheets.clear();
        m_view->rows().setRows(nullptr, {}, {});
        m_filter->clear();
    });
    for (const auto signal : {&Document::runsChanged, &Document::driftChanged})
        connect(&document, signal, this, &RowsPage::showCounts);
    connect(&document.selection(), &SelectedRows::changed, this, [this] {
        showCounts();
        if (m_onlySelected->isChecked() && !m_view->hasFocus())
            arrange();
    });
    for (const BackgroundTask* task : {&m_making, &m_arranging}) {
        connect(task, &BackgroundTask::failed, this, [this](const QString& message) {
            m_problem->setText(message.section('\n', 0, 0));
            m_problem->show();
        });
    }
}

void RowsPage::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

QWidget* RowsPage::createTableCard()
{
    m_target->setAccessibleName(tr("Target of the rows"));
    m_target->setToolTip(tr("The target that the predictions and residuals are of."));
    m_filter->setAccessibleName(tr("Filter"));
    m_filter->setToolTip(plainToolTip(
        tr("Shows only the rows for which a condition holds, such as role == \"new\" and abs(residual) > 3. Text goes "
           "in quotes, and a name with spaces between backticks. It changes nothing about training.")));
    m_filter->setClearButtonEnabled(true);
    m_onlySelected->setToolTip(tr("Hides all other rows, such as after selecting some in a chart."));
    m_problem->setObjectName("filterProblem");
    m_problem->setWordWrap(true);
    m_problem->hide();
    connect(m_target, &QComboBox::activated, this, [this] {
        m_areSheetsOfRun = false;
        m_isStale = true;
        refresh();
    });
    connect(m_filter, &QLineEdit::textChanged, this, &RowsPage::arrange);
    connect(m_onlySelected, &QCheckBox::toggled, this, &RowsPage::arrange);
    connect(m_view->horizontalHeader(), &QHeaderView::sortIndicatorChanged, this, &RowsPage::arrange);

    auto* card = new Card(tr("Rows"));
    card->addToHeader(m_target);
    auto* filters = new QHBoxLayout;
    filters->addWidget(m_filter, 1);
    filters->addWidget(m_onlySelected);
    card->body()->addLayout(filters);
    card->body()->addWidget(m_problem);
    card->body()->addWidget(m_view, 1);
    card->body()->addLayout(createFooter());
    return card;
}

QLayout* RowsPage::createFooter()
{
    auto* all = new QPushButton(tr("Select All Shown"));
    all->setToolTip(tr("Selects every row that the filter lets through."));
    m_exclude->setToolTip(
        plainToolTip(tr("Leaves the selected rows out of the next run. Its scores then say how many were excluded.")));
    m_include->setToolTip(tr("Takes the selected rows back."));
    m_counts->setObjectName("rowCounts");
    connect(all, &QPushButton::clicked, m_view, &RowView::selectAll);
    connect(m_exclude, &QPushButton::clicked, this, [this] { m_document.setSelectionExcluded(true); });
    connect(m_include, &QPushButton::clicked, this, [this] { m_document.setSelectionExcluded(false); });
    auto* footer = new QHBoxLayout;
    footer->addWidget(m_counts, 1);
    for (QPushButton* button : {all, m_exclude, m_include})
        footer->addWidget(button);
    return footer;
}

void RowsPage::refresh()
{
    const Project& project = m_document.project();
    if (!isVisible() || (!m_isStale && m_run == project.current() && m_dataset == m_document.dataset()))
        return;
    m_isStale = false;
    m_dataset = m_document.dataset();
    if (std::exchange(m_run, project.current()) != project.current()) {
        m_areSheetsOfRun = false;
        m_target->clear();
        m_target->addItems(
            toQStrings(m_run ? featureNames(m_run->model.encoding.targets) : std::vector<std::string>()));
    }
    m_target->setVisible(m_target->count() > 1);
    m_residuals->setVisible(m_run && project.table);
    showCounts();
    if (!project.table)
        return;
    if (!m_areSheetsOfRun)
        m_residuals->showMessage(tr("Working…"));
    m_making.start(
        [project, known = m_areSheetsOfRun ? m_sheetsOfRun : RowSheets(), planned = m_dataset,
         target = m_target->currentIndex(),
         rowsOfRun = m_run ? m_document.datasetFor(*m_run) : nullptr](const std::stop_token&) {
            RowSheets sheets = known.empty() ? sheetsFor(project, rowsOfRun, planned, target) : known;
            auto own = std::make_shared<RowSheet>(*sheets.front());
            own->showExcluded(planned ? planned->isExcluded : std::vector<bool>());
            return std::pair(sheets, own);
        },
        [this](const std::pair<RowSheets, std::shared_ptr<RowSheet>>& made) {
            m_sheets = m_sheetsOfRun = made.first;
            m_sheets.front() = made.second;
            showSheets();
        });
}

void RowsPage::showSheets()
{
    const RowSheet& sheet = *m_sheets.front();
    m_areSheetsOfRun = !sheet.predicted.values.empty();
    if (m_areSheetsOfRun)
        m_residuals->showRun(m_sheets, m_run, m_target->currentIndex());
    else
        m_residuals->showMessage(tr("This run's model cannot read the table as it is now."));
    const auto number = std::ranges::find(sheet.table->columns, ColumnType::Number, &Column::type);
    m_filter->setPlaceholderText(
        tr("Filter, such as: role == \"held out\" and %1 > 0")
            .arg(toQString(number == sheet.table->columns.end() ? sheet.number.name : nameInFormula(number->name))));
    arrange();
}

void RowsPage::arrange()
{
    if (m_sheets.empty())
        return;
    const QHeaderView* header = m_view->horizontalHeader();
    m_arranging.start(
        [sheet = m_sheets.front(), condition = m_filter->text().toStdString(),
         column = static_cast<std::size_t>(header->sortIndicatorSection()), order = header->sortIndicatorOrder(),
         only = m_onlySelected->isChecked() ? std::optional(m_document.selection().rows())
                                            : std::nullopt](const std::stop_token&) {
            RowList rows =
                sheet->arrange(condition, column < sheet->columns().size() ? column : 0, order == Qt::DescendingOrder);
            if (only)
                std::erase_if(rows, [&](std::uint32_t row) { return !std::ranges::binary_search(*only, row); });
            return rows;
        },
        [this](RowList rows) {
            m_view->rows().setRows(m_sheets.front(), std::move(rows),
                                   headingsOf(*m_sheets.front(), m_dataset ? m_document.project().data.units
                                                                           : std::vector<std::string>()));
            m_problem->hide();
            showCounts();
        });
}

void RowsPage::showCounts()
{
    const std::optional<Drift>& drift = m_document.drift();
    m_drift->setMessage(drift ? toQString(drift->sentences) : QString(),
                        drift && drift->isAlarming() ? Tone::Warm : Tone::Good);
    m_drift->setVisible(drift.has_value());

    const RowList& selected = m_document.selection().rows();
    const auto isExcluded = [this](std::uint32_t row) {
        return !m_sheets.empty() && m_sheets.front()->roleOf(row) == RowRole::Excluded;
    };
    const std::size_t toExclude = selected.size() - std::ranges::count_if(selected, isExcluded);
    m_exclude->setEnabled(toExclude > 0);
    m_exclude->setText(toExclude > 1 ? tr("Exclude %1 Rows").arg(formatCount(toExclude))
                                     : tr("Exclude")); // The filter may hide some.
    m_include->setEnabled(std::ranges::any_of(selected, isExcluded) && !m_document.project().data.excludedRows.empty());
    const std::shared_ptr<const Table>& table = m_document.project().table;
    if (!table)
        return m_counts->setText(
            tr("This project was saved without its data. To see it, choose File ▸ Reload the Table."));
    const std::size_t shown = m_view->rows().rows().size();
    const std::size_t excluded = m_dataset ? std::ranges::count(m_dataset->isExcluded, true) : 0;
    const bool isPending = m_run
                           && (m_run->data.excludedRows != m_document.project().data.excludedRows
                               || m_run->data.where != m_document.project().data.where);
    m_counts->setText(joinDetails({shown == table->rowCount()
                                       ? tr("%1 rows").arg(formatCount(shown))
                                       : tr("%1 of %2 rows").arg(formatCount(shown), formatCount(table->rowCount())),
                                   selected.empty() ? QString() : tr("%1 selected").arg(formatCount(selected.size())),
                                   excluded == 0 ? QString() : tr("%1 excluded").arg(formatCount(excluded)),
                                   isPending ? tr("Press Train for a model with these exclusions.") : QString()}));
}

} // namespace lehr
