#pragma once

#include "ui/charts/history_chart.h"
#include "ui/document/training_controller.h"

#include <QAbstractTableModel>

namespace lehr {

/// The document's runs, the newest first, below the one that is going. Ticked runs are overlaid on the chart.
class RunModel : public QAbstractTableModel {
    Q_OBJECT
public:
    enum Field { Number, Name, Shape, Score, FieldCount };

    RunModel(Document& document, TrainingController& controller, QObject* parent = nullptr);

    /// Its index in the project; -1 for the run that is going.
    [[nodiscard]] int runAt(const QModelIndex& index) const;
    [[nodiscard]] std::vector<OverlaidRun> overlays() const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    void overlaysChanged();

private:
    struct Row {
        int run;
        QStringList cells;
        QString toolTip;
        bool isOverlaid = false;
    };

    void reload();

    Document& m_document;
    TrainingController& m_controller;
    QList<Row> m_rows;
    QList<std::shared_ptr<const Run>> m_overlaid;
};

} // namespace lehr
