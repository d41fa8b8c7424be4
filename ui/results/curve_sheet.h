#pragma once

#include "core/insight/learned_curves.h"

#include <QWidget>

#include <vector>

namespace lehr {

/// A small plot of each input's learned curve, in as many rows as they need.
class CurveSheet : public QWidget {
    Q_OBJECT

public:
    explicit CurveSheet(QWidget* parent = nullptr);

    void setCurves(std::vector<LearnedCurve> curves, std::vector<Feature> inputs);
    [[nodiscard]] const std::vector<LearnedCurve>& curves() const { return m_curves; }

    [[nodiscard]] bool hasHeightForWidth() const override { return true; }
    [[nodiscard]] int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] int columnsIn(int width) const;
    [[nodiscard]] int tileHeight() const;

    std::vector<LearnedCurve> m_curves;
    std::vector<Feature> m_inputs;
};

} // namespace lehr
