#include "ui/dialogs/formula_dialog.h"

#include "ui/charts/series_plot.h"
#include "ui/common/card.h"
#include "ui/common/dialog_buttons.h"
#include "ui/common/label.h"
#include "ui/common/text.h"
#include "ui/help/manual_window.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>

namespace lehr {
namespace {

constexpr std::size_t mostFormulaDots = 2000;

double typedNumber(const QLineEdit* field)
{
    bool ok = false;
    const double number = field->text().toDouble(&ok);
    return ok ? number : notMeasured;
}

} // namespace

FormulaDialog::FormulaDialog(QWidget* parent)
    : QDialog(parent)
    , m_formula(createField("sin(3*x) * exp(-x^2/4)"))
    , m_rows(createField(QString::number(FormulaData().rows)))
    , m_noise(createField("0.05"))
    , m_plot(new SeriesPlot(tr("Plot of the formula's data")))
    , m_verdict(new Label)
{
    setWindowTitle(tr("Data from a Formula"));
    setHelpTopic(this, "guide.md#data");
    resize(860, 400);
    m_formula->setFont(codeFont(font(), 0.95));
    auto* grid = new QGridLayout;
    const auto addRow = [grid](const QString& name, const QString& toolTip, QLineEdit* field, int span) {
        const int row = grid->rowCount();
        grid->addWidget(fieldLabel(name, toolTip, field), row, 0);
        grid->addWidget(field, row, 1, 1, span);
        return row;
    };
    addRow(tr("Formula"), tr("Any function of x, y and z, written as an activation is."), m_formula, 3);
    for (std::size_t index = 0; index < m_intervals.size(); ++index) {
        auto& [low, high] = m_intervals[index];
        const QString name = formulaVariables[index];
        low = createField(formatNumber(FormulaData::Interval().low));
        high = createField(formatNumber(FormulaData::Interval().high));
        const int row = addRow(tr("%1 from").arg(name), tr("The lowest value of %1.").arg(name), low, 1);
        grid->addWidget(fieldLabel(tr("to"), tr("The highest value of %1.").arg(name), high), row, 2);
        grid->addWidget(high, row, 3);
        high->setAccessibleName(tr("%1 to").arg(name));
    }
    addRow(tr("Rows"), tr("One variable is spaced evenly; several are drawn at random."), m_rows, 1);
    addRow(tr("Noise"), tr("The standard deviation of the random error added to each result."), m_noise, 1);

    auto* settings = new Card(tr("Formula"));
    settings->body()->addLayout(grid);
    settings->body()->addStretch();
    auto* preview = new Card(tr("Data"));
    preview->body()->addWidget(m_plot, 1);
    auto* cards = new QHBoxLayout;
    cards->addWidget(settings, 4);
    cards->addWidget(preview, 5);
    m_verdict->setObjectName("formulaVerdict");
    m_verdict->setWordWrap(true);
    auto* footer = new QHBoxLayout;
    footer->addWidget(m_verdict, 1);
    m_acceptButton = addDialogButtons(*this, *footer, tr("Create"));
    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(cardGap);
    layout->addLayout(cards, 1);
    layout->addLayout(footer);

    connect(&m_making, &BackgroundTask::failed, this,
            [this](const QString& message) { m_verdict->setMessage(message, Tone::Bad); });
    make();
}

QLineEdit* FormulaDialog::createField(const QString& text) const
{
    auto* field = new QLineEdit(text);
    connect(field, &QLineEdit::textEdited, this, &FormulaDialog::make);
    return field;
}

void FormulaDialog::make()
{
    FormulaData recipe{
        .formula = m_formula->text().toStdString(), .rows = m_rows->text().toInt(), .noise = typedNumber(m_noise)};
    for (std::size_t index = 0; index < m_intervals.size(); ++index)
        recipe.intervals[index] = {typedNumber(m_intervals[index].first), typedNumber(m_intervals[index].second)};
    m_acceptButton->setEnabled(false);
    m_making.start([recipe](const std::stop_token&) { return std::make_shared<const Table>(makeFormulaTable(recipe)); },
                   [this](std::shared_ptr<const Table> table) { showTable(std::move(table)); });
}

void FormulaDialog::showTable(std::shared_ptr<const Table> table)
{
    m_table = std::move(table);
    for (std::size_t index = 0; index < m_intervals.size(); ++index) {
        const bool isUsed = findColumn(*m_table, formulaVariables[index]).has_value();
        m_intervals[index].first->setEnabled(isUsed);
        m_intervals[index].second->setEnabled(isUsed);
    }
    const Column& input = m_table->columns.front();
    const Column& result = m_table->columns.back();
    SeriesPlot::Series dots{tr("row")};
    for (std::size_t row = 0; row < m_table->rowCount(); row += m_table->rowCount() / mostFormulaDots + 1)
        dots.points.emplace_back(input.values[row], result.values[row]);
    m_plot->setContent({toQString(input.name), toQString(result.name), {dots}});
    m_verdict->setMessage(tr("Each of x, y and z that the formula uses becomes an input."), Tone::Muted);
    m_acceptButton->setEnabled(true);
}

} // namespace lehr
