#pragma once

#include <QStringList>

#include <filesystem>
#include <string_view>
#include <vector>

class QPainter;
class QRectF;

namespace lehr {

[[nodiscard]] QString toQString(std::string_view utf8);
[[nodiscard]] QStringList toQStrings(const std::vector<std::string>& utf8);
[[nodiscard]] std::filesystem::path toPath(const QString& path);

/// With so many significant digits, and an exponent only when very large or small. A dash if not finite.
[[nodiscard]] QString formatNumber(double value, int digits = 4);
[[nodiscard]] QString formatPercent(double fraction, int decimals = 0);
/// "1,503"
[[nodiscard]] QString formatCount(std::size_t count);
/// "2.4 M", to which the caller appends a unit.
[[nodiscard]] QString formatMetric(double value);
/// The parts that are not empty, with dots between.
[[nodiscard]] QString joinDetails(QStringList parts);

/// Users' text for the places where Qt would read it as markup.
[[nodiscard]] QString plainToolTip(const QString& text);
[[nodiscard]] QString plainMenuText(QString text);

/// One line, shortened to fit.
void drawElided(QPainter& painter, const QRectF& rect, Qt::Alignment alignment, const QString& text);

} // namespace lehr
