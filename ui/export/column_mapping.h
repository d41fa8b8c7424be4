#pragma once

#include <QFormLayout>

#include <string>
#include <vector>

class QComboBox;

namespace lehr {

/// For each of a model's inputs that a table lacks, the choice of the column that stands for it. Empty until then.
class ColumnMapping : public QFormLayout {
    Q_OBJECT

public:
    /// Those that have been asked for stay. `spare` are the table's columns that the model does not use.
    void askFor(const std::vector<std::string>& lacked, const std::vector<std::string>& spare);
    /// As ReadingOptions::renamed.
    [[nodiscard]] std::vector<std::string> renames() const;

signals:
    void changed();

private:
    std::vector<std::pair<std::string, QComboBox*>> m_choices;
};

} // namespace lehr
