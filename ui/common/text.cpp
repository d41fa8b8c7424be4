#include "ui/common/text.h"

#include <QLocale>
#include <QPainter>
#include <QTextDocument>

#include <cmath>

namespace lehr {

QString toQString(std::string_view utf8)
{
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

QStringList toQStrings(const std::vector<std::string>& utf8)
{
    QStringList texts;
    for (const std::string& text : utf8)
        texts << toQString(text);
    return texts;
}

std::filesystem::path toPath(const QString& path)
{
    return path.toStdU16String();
}

QString formatNumber(double value, int digits)
{
    if (!std::isfinite(value))
        return QStringLiteral("–");
    const double size = std::abs(value);
    if (size >= std::pow(10, digits - 1) && size < 1e7)
        return QString::number(value, 'f', 0);
    return QString::number(value, 'g', digits).replace("e-0", "e-").replace("e+0", "e").replace("e+", "e");
}

QString formatPercent(double fraction, int decimals)
{
    return std::isfinite(fraction) ? QString::number(100 * fraction, 'f', decimals) + '%' : formatNumber(fraction);
}

QString formatCount(std::size_t count)
{
    return QLocale().toString(static_cast<qulonglong>(count));
}

QString formatMetric(double value)
{
    for (const char* prefix : {" ", " k", " M", " G"}) {
        if (value < 999.5)
            return formatNumber(value, 2) + prefix;
        value /= 1000;
    }
    return formatNumber(value, 2) + " T";
}

QString joinDetails(QStringList parts)
{
    parts.removeAll(QString());
    return parts.join(QStringLiteral(" · "));
}

QString plainToolTip(const QString& text)
{
    return text.isEmpty() ? text : Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal);
}

QString plainMenuText(QString text)
{
    return text.replace('&', QLatin1String("&&"));
}

void drawElided(QPainter& painter, const QRectF& rect, Qt::Alignment alignment, const QString& text)
{
    const QString shown = QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, rect.width());
    painter.drawText(rect, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextSingleLine, shown);
}

} // namespace lehr
