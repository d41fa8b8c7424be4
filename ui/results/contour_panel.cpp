#include "ui/results/contour_panel.h"

#include "ui/common/label.h"
#include "ui/common/text.h"

#include <QComboBox>
#include <QHBoxLayout>

namespace lehr {

ContourPanel::ContourPanel(QWidget* parent)
    : QWidget(parent)
    , m_along(new QComboBox)
    , m_across(new QComboBox)
    , m_plot(new ContourPlot)
    , m_key(new Label({}, Tone::Muted))
{
    auto* choices = new QHBoxLayout;
    for (QComboBox* list : {m_along, m_across}) {
        choices->addWidget(fieldLabel(list == m_along ? tr("Across") : tr("Up"),
                                      tr("An input for the contour plot. The others stay as they are set."), list));
        choices->addWidget(list, 1);
        list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        connect(list, &QComboBox::activated, this, [this, list] {
            if (QComboBox* other = list == m_along ? m_across : m_along; other->currentIndex() == list->currentIndex())
                other->setCurrentIndex(list->currentIndex() == 0 ? 1 : 0);
            m_plot->navigator().showAll();
            ask();
        });
    }
    connect(m_plot, &ContourPlot::pointChosen, this, [this](const QPointF& values) {
        const ContourPlot::Contour& contour = m_plot->contour();
        InputValues row = m_row;
        for (const auto& [input, value] : {std::pair(contour.along, values.x()), {contour.across, values.y()}})
            row[input] = m_explorer->valueAlong(input, m_explorer->shareAlong(input, value));
        emit rowChosen(row);
    });
    m_key->setWordWrap(true);
    m_key->setFont(scaledFont(font(), 0.88));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(choices);
    layout->addWidget(m_plot, 1);
    layout->addWidget(m_key);
}

void ContourPanel::explore(std::shared_ptr<const WhatIfExplorer> explorer, int target,
                           const std::vector<std::size_t>& inputs, std::vector<InputValues> rows)
{
    m_asking.cancel();
    m_explorer = std::move(explorer);
    m_target = target;
    m_rows = std::move(rows);
    m_row.clear();
    m_plot->setContour({});
    for (QComboBox* list : {m_along, m_across}) {
        list->clear();
        for (const std::size_t input : inputs) {
            if (const Feature& feature = m_explorer->model().encoding.inputs[input]; !feature.isCategory())
                list->addItem(toQString(feature.name), static_cast<uint>(input));
        }
    }
    m_across->setCurrentIndex(1);
}

bool ContourPanel::hasTwoNumbers() const
{
    return m_along->count() > 1;
}

void ContourPanel::showRow(const InputValues& row)
{
    m_row = row;
    ask();
}

void ContourPanel::showEvent(QShowEvent* /*event*/)
{
    ask();
}

void ContourPanel::ask()
{
    m_isStale = m_asking.isBusy(); // A drag would otherwise supersede every answer before it came.
    if (m_isStale || !isVisible() || !hasTwoNumbers() || m_row.empty())
        return;
    ContourPlot::Contour wanted{
        m_explorer, {}, m_along->currentData().toUInt(), m_across->currentData().toUInt(), m_target};
    wanted.present = {m_row[wanted.along], m_row[wanted.across]};
    for (const InputValues& row : m_rows) {
        if (std::isfinite(row[wanted.along] + row[wanted.across]))
            wanted.rows.emplace_back(row[wanted.along], row[wanted.across]);
    }
    m_asking.start(
        [wanted, row = m_row](const std::stop_token&) {
            ContourPlot::Contour contour = wanted;
            contour.grid = wanted.explorer->grid(row, wanted.along, wanted.across, ContourPlot::steps);
            if (wanted.explorer->model().encoding.task == Task::Classification)
                contour.output = static_cast<int>(wanted.explorer->ask({row}).predictions.classOf(0).value_or(0));
            return contour;
        },
        [this](ContourPlot::Contour contour) {
            m_key->setText(
                tr("The lines show %1. Grey is unlike any training row, with the other inputs as they are set.%2")
                    .arg(contour.subject(),
                         m_rows.empty() ? QString() : tr(" The dots are training rows, whatever their other inputs.")));
            m_plot->setContour(std::move(contour));
            if (m_isStale)
                ask();
        });
}

} // namespace lehr
