#include "ui/charts/chart_file.h"

#include "core/io/file_bytes.h"
#include "core/io/file_saving.h"
#include "ui/common/theme.h"

#include <lehr/error.h>

#include <QBuffer>
#include <QFileInfo>
#include <QGuiApplication>
#include <QPainter>
#include <QPdfWriter>
#include <QScreen>
#include <QSvgGenerator>

namespace lehr {
namespace {

void paintChartOn(QPaintDevice& device, const QSize& size, const ChartPainter& paint)
{
    QPainter painter(&device);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(QGuiApplication::font());
    painter.fillRect(QRect({}, size), theme().card);
    paint(painter, size);
}

/// Empty for an unknown format.
QByteArray chartBytes(const QString& format, const QSize& size, const ChartPainter& paint)
{
    // At the screen's resolution, text has the size that the layout measured.
    const int resolution = qRound(QGuiApplication::primaryScreen()->logicalDotsPerInch());
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (format == "png") {
        const int sharpness = size.width() < 700 ? 4 : 2; // A figure for a journal's page needs 300 dots an inch.
        QImage image(sharpness * size, QImage::Format_ARGB32_Premultiplied);
        image.setDevicePixelRatio(sharpness);
        paintChartOn(image, size, paint);
        image.setDotsPerMeterX(qRound(sharpness * resolution / 0.0254));
        image.setDotsPerMeterY(image.dotsPerMeterX());
        image.save(&buffer, "PNG");
    } else if (format == "svg") {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setResolution(resolution);
        svg.setSize(size);
        svg.setViewBox(QRect({}, size));
        paintChartOn(svg, size, paint);
    } else if (format == "pdf") {
        QPdfWriter pdf(&buffer);
        pdf.setResolution(resolution);
        pdf.setPageSize(QPageSize(QSizeF(size) / resolution, QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        paintChartOn(pdf, size, paint);
    }
    return buffer.data();
}

} // namespace

void saveChart(const std::filesystem::path& path, const QSize& size, const ChartPainter& paint)
{
    const QByteArray bytes = chartBytes(QFileInfo(path).suffix().toLower(), size, paint);
    if (bytes.isEmpty())
        throw InputError("Cannot write " + pathText(path) + ": its name must end in .png, .svg or .pdf.");
    saveFile(path, std::string_view(bytes.data(), bytes.size()));
}

} // namespace lehr
