#pragma once

#include <QTabBar>

namespace lehr {

/// A tab bar drawn as one rounded control. It shows only while there is more than one tab.
class SegmentedSwitch : public QTabBar {
    Q_OBJECT
public:
    explicit SegmentedSwitch(QWidget* parent = nullptr);

protected:
    [[nodiscard]] QSize tabSizeHint(int index) const override;
    void paintEvent(QPaintEvent* event) override;
};

} // namespace lehr
