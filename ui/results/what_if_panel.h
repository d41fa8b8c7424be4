#pragma once

#include "core/insight/what_if.h"
#include "ui/common/background_task.h"
#include "ui/common/card.h"

class QGridLayout;
class QLineEdit;
class QScrollArea;
class QSlider;

namespace lehr {

class ContourPanel;
class Document;
class Figure;
class Label;
class ResponsePlot;
class ScenarioList;

/// A slider for each input under the response along it, and the prediction for the row that they make.
class WhatIfPanel : public Card {
    Q_OBJECT
public:
    explicit WhatIfPanel(Document& document, QWidget* parent = nullptr);

    /// `inputs` are in the order to show them. A null explorer empties the panel. `rows` are training rows.
    void explore(std::shared_ptr<const WhatIfExplorer> explorer, int target, const std::vector<std::size_t>& inputs,
                 std::vector<InputValues> rows = {});

    void showRow(const InputValues& row);
    [[nodiscard]] const InputValues& row() const { return m_row; }

    void setSearchable(bool isSearchable);

signals:
    void searchRequested();
    /// It then wants the whole page.
    void enlarged(bool isLarge);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Control {
        std::size_t input;
        QLineEdit* field;
        QSlider* slider;
        ResponsePlot* plot;
        QWidget* frame;
    };

    void createHeader();
    QLayout* createFooter();
    void addControl(std::size_t input);
    void arrange();
    void exportFigure();
    void setValue(std::size_t input, double value);
    void showValues();
    void ask();
    void showPrediction(const WhatIf& present);
    void showAnswers(std::vector<WhatIf> answers);
    [[nodiscard]] const Feature& feature(std::size_t input) const;
    [[nodiscard]] double shareOf(std::size_t input) const;

    Document& m_document;
    std::shared_ptr<const WhatIfExplorer> m_explorer;
    int m_target = 0;
    InputValues m_row;
    std::vector<Control> m_controls;
    QGridLayout* m_predictions;
    std::vector<Figure*> m_figures; // One for each target.
    Label* m_ground;
    QScrollArea* m_scroller;
    QGridLayout* m_grid = nullptr;
    QWidget* m_side;
    ContourPanel* m_contour;
    ScenarioList* m_scenarios;
    Label* m_key;
    bool m_isLarge = false;
    bool m_isStale = false;
    BackgroundTask m_asking;
    QWidget* m_search = nullptr;
};

} // namespace lehr
