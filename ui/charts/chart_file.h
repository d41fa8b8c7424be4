#pragma once

#include <QSize>
#include <QString>

#include <filesystem>
#include <functional>

class QPainter;

namespace lehr {

/// Paints from (0, 0) to the size it is given, with the painter's font.
using ChartPainter = std::function<void(QPainter&, const QSize&)>;

/// Writes PNG, SVG or PDF, as the name's ending says, on the theme's card colour. Needs a QGuiApplication but no
/// display. Throws InputError, and then leaves any earlier file as it was.
void saveChart(const std::filesystem::path& path, const QSize& size, const ChartPainter& paint);

} // namespace lehr
