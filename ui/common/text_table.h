#pragma once

#include <QStringList>

namespace lehr {

/// Cells ready to be shown, or written to a file.
struct TextTable {
    QStringList header;
    QList<QStringList> rows;

    /// From the header and then the rows.
    [[nodiscard]] static TextTable of(const std::vector<std::vector<std::string>>& cells);
    [[nodiscard]] QList<QStringList> headerAndRows() const { return QList<QStringList>(1, header) + rows; }
    /// Text that a spreadsheet would take for a formula gets an apostrophe in front.
    [[nodiscard]] QByteArray csv() const;
};

/// With all the digits of a float; empty if it is not finite.
[[nodiscard]] QString exactNumber(double value);

} // namespace lehr
