#pragma once

#include "core/insight/what_if.h"
#include "ui/document/document.h"
#include "ui/results/table_view.h"

class QMenu;

namespace lehr {

/// The project's named scenarios: a table of what the model says of each, and a menu that saves and recalls them.
class ScenarioList : public TableView {
    Q_OBJECT

public:
    explicit ScenarioList(Document& document, QWidget* parent = nullptr);

    /// The explorer may be null.
    void explore(std::shared_ptr<const WhatIfExplorer> explorer, int target);
    void fillMenu(QMenu& menu, const InputValues& present);

signals:
    void rowChosen(const InputValues& row);
    void refreshed();

private:
    void refresh();
    void save(const InputValues& row);

    Document& m_document;
    std::shared_ptr<const WhatIfExplorer> m_explorer;
    int m_target = 0;
};

} // namespace lehr
