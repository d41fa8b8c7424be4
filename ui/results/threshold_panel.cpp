#include "ui/results/threshold_panel.h"

#include "ui/charts/chart_navigator.h"
#include "ui/common/label.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"

#include <QBoxLayout>
#include <QDoubleSpinBox>
#include <QPainter>

namespace lehr {

RocPlot::RocPlot(QWidget* parent)
    : PlotWidget(tr("ROC curve"), parent)
{
    setMinimumSize(170, 140);
    connect(&navigator(), &ChartNavigator::clicked, this, [this](const QPointF& position) {
        const auto distance = [&](const RocCurve::Point& point) {
            return QLineF(axes()->map(100 * point.falseAlarms, 100 * point.found), position).length();
        };
        if (axes() && !m_chosenBy.points().empty())
            emit thresholdClicked(std::ranges::min(m_chosenBy.points(), {}, distance).threshold);
    });
}

void RocPlot::setCurves(RocCurve chosenBy, RocCurve heldOut)
{
    m_chosenBy = std::move(chosenBy);
    m_heldOut = std::move(heldOut);
    update();
}

void RocPlot::setThreshold(double threshold)
{
    m_threshold = threshold;
    update();
}

void RocPlot::paintPlot(QPainter& painter)
{
    drawAxes(painter, Range{0, 100}.padded(0.03), Range{0, 100}.padded(0.03), tr("% false alarms"), tr("% found"));
    painter.setPen(QPen(theme().muted, 1, Qt::DashLine));
    axes()->drawCurve(painter, {{0, 0}, {100, 100}});
    painter.setBrush(Qt::NoBrush);
    for (const RocCurve* curve : {&m_heldOut, &m_chosenBy}) {
        std::vector<QPointF> line(curve->points().size());
        std::ranges::transform(curve->points(), line.begin(), [](const RocCurve::Point& point) {
            return 100 * QPointF(point.falseAlarms, point.found);
        });
        painter.setPen(QPen(curve == &m_heldOut ? theme().warm : theme().accent, 1.6));
        axes()->drawCurve(painter, line);
        if (const RocCurve::Point point = curve->at(m_threshold); !line.empty())
            painter.drawEllipse(axes()->map(100 * point.falseAlarms, 100 * point.found), 4.5, 4.5);
    }
}

TextTable RocPlot::values() const
{
    TextTable table{{tr("rows"), tr("threshold"), tr("false alarms"), tr("found")}};
    for (const RocCurve* curve : {&m_chosenBy, &m_heldOut}) {
        for (const auto& [threshold, falseAlarms, found] : curve->points())
            table.rows << QStringList{curve == &m_heldOut ? tr("held out") : tr("training"), exactNumber(threshold),
                                      exactNumber(falseAlarms), exactNumber(found)};
    }
    return table;
}

ThresholdPanel::ThresholdPanel(QWidget* parent)
    : QWidget(parent)
    , m_plot(new RocPlot)
    , m_question(new Label)
    , m_threshold(new QDoubleSpinBox)
    , m_outcome(new Label({}, Tone::Muted))
{
    m_threshold->setAccessibleName(tr("Threshold"));
    m_threshold->setToolTip(
        plainToolTip(tr("A lower threshold finds more of that class, and raises more false alarms. Predictions, scores "
                        "and exports all use it. You can also click the blue curve.")));
    m_threshold->setDecimals(3);
    m_threshold->setRange(0.001, 0.999);
    m_threshold->setSingleStep(0.05);
    m_threshold->setKeyboardTracking(false);
    m_outcome->setObjectName("thresholdOutcome");
    m_outcome->setFont(scaledFont(font(), 0.92));
    connect(m_threshold, &QDoubleSpinBox::valueChanged, this, &ThresholdPanel::thresholdChosen);
    connect(m_plot, &RocPlot::thresholdClicked, m_threshold, &QDoubleSpinBox::setValue);

    auto* words = new QVBoxLayout;
    for (Label* text : {m_question, m_outcome})
        text->setWordWrap(true);
    words->addWidget(m_question);
    words->addWidget(m_threshold);
    words->addWidget(m_outcome);
    words->addStretch(1);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_plot, 3);
    layout->addLayout(words, 2);
}

void ThresholdPanel::showRun(const Run& run, const RocCurve& chosenBy, const RocCurve& heldOut)
{
    const double threshold = run.model.threshold.value_or(0.5);
    m_plot->setCurves(chosenBy, heldOut);
    m_plot->setThreshold(threshold);
    const QSignalBlocker quiet(m_threshold);
    m_threshold->setValue(threshold);
    m_question->setText(tr("Predict “%1” if its probability is at least")
                            .arg(toQString(run.model.encoding.targets.front().levels.back())));
    QStringList lines;
    const auto describe = [&](const QString& rows, const RocCurve& curve) {
        if (!curve.points().empty())
            lines
                << tr("%1: this finds %2 of them, and wrongly flags %3 of the others. The area under the curve is %4.")
                       .arg(rows, formatPercent(curve.at(threshold).found),
                            formatPercent(curve.at(threshold).falseAlarms), QString::number(curve.area(), 'f', 3));
    };
    describe(run.outOfFold.tableRows.empty() ? tr("Training rows, in blue") : tr("Validation, in blue"), chosenBy);
    describe(tr("Held out, in orange"), heldOut);
    m_outcome->setText(lines.join("\n\n"));
}

} // namespace lehr
