#pragma once

#include "ui/document/training_controller.h"

#include <QAbstractTableModel>

namespace lehr {

/// The document's runs, the newest first, below the one that is going.
class RunModel : public QAbstractTableModel {
    Q_OBJECT
public:
    enum Field { Number, Name, Shape, Score, FieldCount };

    RunModel(Document& document, TrainingController& controller, QObject* parent = nullptr);

    /// Its index in the project; -1 for the run that is going.
    [[nodiscard]] int runAt(const QModelIndex& index) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    struct Row {
        int run;
        QStringList cells;
        QString toolTip;
    };

    void reload();

    Document& m_document;
    TrainingController& m_controller;
    QList<Row> m_rows;
};

} // namespace lehr
