#pragma once

#include "ui/common/background_task.h"
#include "ui/results/contour_plot.h"

class QComboBox;

namespace lehr {

class Label;

/// The choice of two inputs, and their contour plot through the present row.
class ContourPanel : public QWidget {
    Q_OBJECT

public:
    explicit ContourPanel(QWidget* parent = nullptr);

    /// The first two numbers among `inputs` are chosen at first. `rows` are drawn as dots.
    void explore(std::shared_ptr<const WhatIfExplorer> explorer, int target, const std::vector<std::size_t>& inputs,
                 std::vector<InputValues> rows);
    [[nodiscard]] bool hasTwoNumbers() const;
    void showRow(const InputValues& row);
    [[nodiscard]] ContourPlot& plot() const { return *m_plot; }

signals:
    void rowChosen(const InputValues& row);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void ask();

    std::shared_ptr<const WhatIfExplorer> m_explorer;
    int m_target = 0;
    InputValues m_row;
    std::vector<InputValues> m_rows;
    QComboBox* m_along;
    QComboBox* m_across;
    ContourPlot* m_plot;
    Label* m_key;
    bool m_isStale = false;
    BackgroundTask m_asking;
};

} // namespace lehr
