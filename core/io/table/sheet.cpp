#include "core/io/table/sheet.h"

#include "core/data/table.h"
#include "core/io/file_bytes.h"
#include "core/io/table/cell.h"
#include "core/io/table/records.h"

#include <algorithm>
#include <cmath>

namespace lehr {

using namespace Qt::StringLiterals;

namespace {

constexpr std::size_t lastSheetRow = 1 << 20;

/// From 0, for a reference such as "AB12".
std::size_t referencedColumn(QStringView reference)
{
    std::size_t number = 0;
    for (const QChar letter : reference.first(std::min<qsizetype>(reference.size(), 4))) {
        if (letter >= u'A' && letter <= u'Z')
            number = number * 26 + (letter.unicode() - u'A' + 1);
    }
    return number - 1;
}

std::string serialTimeText(double days, bool countsFrom1904)
{
    const double daysTo1970 = countsFrom1904 ? 24107 : 25569;
    const double seconds = std::round((days < 1 ? days : days - daysTo1970) * secondsPerDay * 1000) / 1000;
    const std::string text = Column{.type = ColumnType::Time}.text(seconds);
    return days >= 1 && seconds >= 0 && seconds < secondsPerDay ? "1970-01-01 " + text : text;
}

std::string quotedField(std::string text)
{
    std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, ' ');
    if (!text.starts_with('"'))
        return text;
    return '"' + QByteArray::fromStdString(text).replace('"', "\"\"").toStdString() + '"';
}

std::string readCell(QXmlStreamReader& xml, const WorkbookTables& tables)
{
    const QXmlStreamAttributes attributes = xml.attributes();
    const QStringView type = attributes.value("t"_L1);
    std::string text;
    while (xml.readNextStartElement()) {
        if (xml.name() == u"v")
            text = xml.readElementText().toStdString();
        else if (xml.name() == u"is")
            text = readRichText(xml);
        else
            xml.skipCurrentElement();
    }
    if (text.empty())
        return text;
    if (type == u"b")
        return text == "0" ? "FALSE" : "TRUE";
    if (!type.isEmpty() && type != u"n" && type != u"s")
        return quotedField(std::move(text));

    const Cell number = parseNumber(text, std::nullopt);
    if (type == u"s") {
        if (!number.isValue() || number.value < 0 || number.value >= static_cast<double>(tables.strings.size()))
            throw InputError("a cell refers to a text that is not there");
        return quotedField(tables.strings[static_cast<std::size_t>(number.value)]);
    }
    const std::size_t style = attributes.value("s"_L1).toUInt();
    if (number.isValue() && style < tables.isTimeStyle.size() && tables.isTimeStyle[style])
        return serialTimeText(number.value, tables.countsFrom1904);
    return number.kind == CellKind::PointOrThousands ? text + '0' : text; // Here 1.234 is never a thousand.
}

void checkSheetSize(std::size_t size)
{
    if (size > maximumFileBytes)
        throw InputError("the sheet is too large");
}

} // namespace

bool nextElement(QXmlStreamReader& xml)
{
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::StartElement)
            return true;
    }
    if (xml.hasError())
        throw InputError("its XML is damaged");
    return false;
}

std::string readRichText(QXmlStreamReader& xml)
{
    QString text;
    for (int depth = 1; depth > 0 && !xml.atEnd();) {
        if (!xml.readNextStartElement())
            --depth;
        else if (xml.name() == u"t")
            text += xml.readElementText();
        else if (xml.name() == u"r")
            ++depth;
        else
            xml.skipCurrentElement();
    }
    return text.replace(u"_x000D_"_s, QString()).toStdString();
}

std::string sheetToText(const QByteArray& contents, const WorkbookTables& tables, const ReadingProgress& progress)
{
    struct Line {
        std::string text;
        std::size_t tabs = 0;
    };
    std::vector<Line> lines;
    std::size_t nextColumn = 0;
    std::size_t mostTabs = 0;
    std::size_t size = 0;
    for (QXmlStreamReader xml(contents); nextElement(xml);) {
        if (xml.name() == u"row") {
            const std::size_t row = std::max<std::size_t>(xml.attributes().value("r"_L1).toUInt(), lines.size() + 1);
            if (row > lastSheetRow)
                throw InputError("the sheet has more rows than a workbook can");
            lines.resize(row);
            nextColumn = 0;
            if (row % 1024 == 0)
                progress.report(xml.characterOffset(), contents.size());
        } else if (xml.name() == u"c" && !lines.empty()) {
            const std::size_t column =
                xml.attributes().hasAttribute("r"_L1) ? referencedColumn(xml.attributes().value("r"_L1)) : nextColumn;
            if (column < nextColumn || column >= maximumColumns)
                throw InputError("its cells are out of order");
            nextColumn = column + 1;
            const std::string cell = readCell(xml, tables);
            if (cell.empty())
                continue;
            Line& line = lines.back();
            checkSheetSize(size += column - line.tabs + cell.size());
            line.text.append(column - line.tabs, '\t').append(cell);
            line.tabs = column;
            mostTabs = std::max(mostTabs, column);
        }
    }
    checkSheetSize(size + lines.size() * mostTabs);
    std::string text;
    for (const Line& line : lines)
        text.append(line.text).append(line.text.empty() ? 0 : mostTabs - line.tabs, '\t') += '\n';
    return text;
}

} // namespace lehr
