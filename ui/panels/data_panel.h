#pragma once

#include "ui/common/card.h"
#include "ui/document/column_edits.h"

namespace lehr {

class Label;
class LinkButton;
class ListView;

/// The table: its size, its columns with their histograms and roles, and what reading it brought up.
class DataPanel : public Card {
    Q_OBJECT
public:
    explicit DataPanel(Document& document, QWidget* parent = nullptr);

private:
    void refresh();
    void openColumnMenu(const QModelIndex& index);
    [[nodiscard]] QStringList notes() const;

    Document& m_document;
    ColumnEdits m_edits;
    Label* m_name;
    Label* m_size;
    LinkButton* m_notes;
    ListView* m_columns;
};

} // namespace lehr
