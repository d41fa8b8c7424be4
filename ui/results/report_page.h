#pragma once

#include "ui/charts/chart_file.h"
#include "ui/common/text_table.h"

class QWidget;

namespace lehr {

/// A document that holds its own pictures. All that is added to it is plain text.
class ReportPage {
public:
    explicit ReportPage(const QString& title);

    void addHeading(const QString& text);
    void addText(const QString& text);
    void addCode(const QString& text);
    void addTable(const TextTable& table);
    /// A picture of a widget that is not on the screen.
    void addChart(QWidget& chart, const QString& caption);
    void addChart(const ChartPainter& paint, const QString& caption);

    [[nodiscard]] QByteArray html() const;
    [[nodiscard]] QByteArray pdf() const;

private:
    void addElement(const QString& tag, const QString& text, const QString& attributes = {});

    QString m_html;
};

} // namespace lehr
