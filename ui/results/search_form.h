#pragma once

#include "core/data/encoding.h"
#include "core/optimise/request.h"

#include <QScrollArea>

class QComboBox;
class QGridLayout;
class QLineEdit;

namespace lehr {

struct Model;

/// What is wanted of each of a model's predictions, and what each input may be.
class SearchForm : public QScrollArea {
    Q_OBJECT

public:
    explicit SearchForm(const Model& model, QWidget* parent = nullptr);

    [[nodiscard]] SearchRequest request() const;

private:
    void addHeading(const QString& text);
    void addOutput(const std::string& name);
    void addInput(const Feature& input, bool isWhole);
    QLineEdit* addNumberField(const QString& name, const QString& toolTip, int row, int column);

    QGridLayout* m_grid;
    std::vector<std::function<void(SearchRequest&)>> m_readers;
};

} // namespace lehr
