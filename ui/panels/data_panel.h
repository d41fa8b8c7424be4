#pragma once

#include "ui/common/card.h"
#include "ui/document/document.h"

namespace lehr {

class Label;
class LinkButton;

/// The table: its size, its columns with their histograms and roles, and the way to its held-out rows.
class DataPanel : public Card {
    Q_OBJECT
public:
    explicit DataPanel(Document& document, QWidget* parent = nullptr);

private:
    void refresh();
    [[nodiscard]] QString splitText() const;

    Document& m_document;
    Label* m_name;
    Label* m_size;
    LinkButton* m_split;
};

} // namespace lehr
