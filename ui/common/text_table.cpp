#include "ui/common/text_table.h"

#include "core/model/predictions_csv.h"
#include "ui/common/text.h"

#include <cmath>
#include <span>

namespace lehr {

TextTable TextTable::of(const std::vector<std::vector<std::string>>& cells)
{
    TextTable table{toQStrings(cells.front())};
    for (const std::vector<std::string>& row : std::span(cells).subspan(1))
        table.rows << toQStrings(row);
    return table;
}

QByteArray TextTable::csv() const
{
    QByteArray text;
    for (const QStringList& row : headerAndRows()) {
        QByteArrayList cells;
        for (const QString& cell : row) {
            bool isNumber = false;
            cell.toDouble(&isNumber);
            cells << (isNumber || cell.isEmpty() ? cell.toUtf8()
                                                 : QByteArray::fromStdString(csvTextCell(cell.toStdString())));
        }
        text += cells.join(',') + '\n';
    }
    return text;
}

QString exactNumber(double value)
{
    return std::isfinite(value) ? QString::number(value, 'g', 9) : QString();
}

} // namespace lehr
