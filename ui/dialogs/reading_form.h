#pragma once

#include "core/io/table_reader.h"

#include <QFormLayout>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QPushButton;
class QSpinBox;

namespace lehr {

/// A field for each of the ReadingOptions. One that is left to Lehr shows what was detected.
class ReadingForm : public QFormLayout {
    Q_OBJECT
public:
    explicit ReadingForm(const ReadingOptions& options);

    [[nodiscard]] ReadingOptions options() const;
    void showDetected(const Reading& reading);

signals:
    void changed();

private:
    void chooseLabels();
    QComboBox* addList(const char* setting, const QList<std::pair<QString, QVariant>>& choices, const QVariant& chosen);

    QComboBox* m_sheet;
    QComboBox* m_separator;
    QComboBox* m_decimal;
    QSpinBox* m_headerLine;
    QComboBox* m_dateOrder;
    QComboBox* m_shortTimes;
    QLineEdit* m_missingValues;
    QComboBox* m_encoding;
    QPushButton* m_labels;
    QCheckBox* m_asRead;
    std::optional<std::filesystem::path> m_labelsPath;
    ReadingOptions m_stacked;
    QCheckBox* m_keepsStacked;
};

} // namespace lehr
