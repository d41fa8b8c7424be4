#include "ui/results/report_page.h"

#include "ui/common/theme.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QPainter>
#include <QPdfWriter>
#include <QTextDocument>
#include <QWidget>

namespace lehr {
namespace {

constexpr QSize reportChartSize(600, 280);
constexpr const char* reportStyle =
    "body { font-family: Inter, sans-serif; font-size: 10pt; color: #1c2330; max-width: 48em; margin: 2em auto }"
    "h2 { margin-top: 28px } table { border-collapse: collapse; margin-top: 8px; margin-bottom: 8px }"
    "td, th { padding: 3px 10px; border-bottom: 1px solid #dde1e8 }"
    "pre { white-space: pre-wrap } .muted { color: #666f80 }";

} // namespace

ReportPage::ReportPage(const QString& title)
    : m_html("<!DOCTYPE html>\n<html><head><meta charset=\"utf-8\">\n")
{
    addElement("title", title);
    m_html += QString("<style>%1</style></head><body>\n").arg(reportStyle);
    addElement("h1", title);
}

void ReportPage::addHeading(const QString& text)
{
    addElement("h2", text);
}

void ReportPage::addText(const QString& text)
{
    addElement("p", text);
}

void ReportPage::addCode(const QString& text)
{
    addElement("pre", text);
}

void ReportPage::addTable(const TextTable& table)
{
    m_html += "<table>\n";
    for (bool isHeader = true; const QStringList& row : table.headerAndRows()) {
        m_html += row.front().startsWith(' ') ? "<tr class=\"muted\">" : "<tr>";
        for (int column = 0; column < row.size(); ++column)
            addElement(isHeader || row.size() == 1 ? "th" : "td", row[column],
                       column == 0 ? " align=\"left\"" : " align=\"right\"");
        m_html += "</tr>\n";
        isHeader = false;
    }
    m_html += "</table>\n";
}

void ReportPage::addChart(QWidget& chart, const QString& caption)
{
    // Qt Charts lays itself out only once it has been shown.
    chart.setAttribute(Qt::WA_DontShowOnScreen);
    chart.resize(reportChartSize);
    chart.show();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::MetaCall);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    addChart([&chart](QPainter& painter, const QSize&) { chart.render(&painter, {}, {}, QWidget::DrawChildren); },
             caption);
}

void ReportPage::addChart(const ChartPainter& paint, const QString& caption)
{
    QImage image(2 * reportChartSize, QImage::Format_RGB32);
    image.setDevicePixelRatio(2);
    image.fill(theme().card);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    paint(painter, reportChartSize);
    painter.end();
    QBuffer png;
    image.save(&png, "PNG");
    m_html += QString("<p><img width=\"%1\" height=\"%2\" alt=\"%3\" src=\"data:image/png;base64,%4\"></p>\n")
                  .arg(QString::number(reportChartSize.width()), QString::number(reportChartSize.height()),
                       caption.toHtmlEscaped(), QString::fromLatin1(png.data().toBase64()));
    addElement("p", caption, " class=\"muted\"");
}

QByteArray ReportPage::html() const
{
    return m_html.toUtf8() + "</body></html>\n";
}

QByteArray ReportPage::pdf() const
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setPageSize(QPageSize(QPageSize::A4));
    QTextDocument document;
    document.setHtml(QString::fromUtf8(html()));
    document.print(&writer);
    return buffer.data();
}

void ReportPage::addElement(const QString& tag, const QString& text, const QString& attributes)
{
    m_html += '<' + tag + attributes + '>' + text.toHtmlEscaped() + "</" + tag + ">\n";
}

} // namespace lehr
