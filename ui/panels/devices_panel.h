#pragma once

#include "core/compute/device_list.h"
#include "ui/common/card.h"
#include "ui/document/training_controller.h"

class QCheckBox;
class QProgressBar;

namespace lehr {

class Label;

/// The devices, which can be ticked at any time, and the work that each did in the shown run.
class DevicesPanel : public Card {
    Q_OBJECT
public:
    DevicesPanel(Document& document, TrainingController& controller, QWidget* parent = nullptr);

private:
    /// One piece of hardware. A processor can be reached both through OpenCL and without it.
    struct Row {
        std::vector<DeviceInfo> ways;
        QCheckBox* tick;
        QProgressBar* bar;
        Label* share;

        Label* note;
        std::vector<bool> wereChosen = {};
    };

    void addRow(const DeviceInfo& device);
    [[nodiscard]] QString describe(const Row& row, const std::vector<DeviceShare>& shares) const;
    void showTicks();
    void applyTicks();
    void showShares();

    Document& m_document;
    TrainingController& m_controller;
    QVBoxLayout* m_list;
    Label* m_advice;
    std::vector<Row> m_rows;
    BackgroundTask m_listing;
};

} // namespace lehr
