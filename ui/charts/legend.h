#pragma once

#include "ui/common/theme.h"

#include <QWidget>

namespace lehr {

/// A row of coloured keys, for a card's header.
class Legend : public QWidget {
    Q_OBJECT
public:
    struct Entry {
        QString name;
        Tone tone;

        bool operator==(const Entry&) const = default;
    };

    explicit Legend(QList<Entry> entries, QWidget* parent = nullptr);

    void setEntries(QList<Entry> entries);
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QList<Entry> m_entries;
};

} // namespace lehr
