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
    struct Row {
        DeviceInfo device;
        QCheckBox* tick;
        QProgressBar* bar;
        Label* share;
        Label* rate;
        Label* note;
        bool wasChosen = true;
    };

    void addRow(const DeviceInfo& device);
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
