#include "core/io/formats/sheet.h"

#include "core/data/text.h"
#include "core/io/file_bytes.h"
#include "core/io/table/line_tally.h"

#include <QRegularExpression>
#include <fmt/format.h>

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

std::size_t referencedRow(QStringView reference)
{
    const auto digits = std::ranges::find_if(reference, [](QChar c) { return c.isDigit(); });
    return reference.sliced(digits - reference.begin()).toUInt() - std::size_t{1};
}

/// A workbook writes a character that XML cannot hold as _x000A_.
std::string withoutEscapes(QString text)
{
    static const QRegularExpression escape(u"_x([0-9A-Fa-f]{4})_"_s);
    for (qsizetype from = text.indexOf(u"_x"); from >= 0;) {
        const QRegularExpressionMatch match = escape.match(text, from);
        if (!match.hasMatch())
            break;
        text.replace(match.capturedStart(), match.capturedLength(), QChar(match.captured(1).toUShort(nullptr, 16)));
        from = match.capturedStart() + 1;
    }
    return text.remove(u'\r').toStdString();
}

Cell typedTime(double days, CellStyle style, bool countsFrom1904)
{
    const bool isDuration = style == CellStyle::Duration || days < (style == CellStyle::Clock ? 366 : 1);
    const double daysTo1970 = isDuration ? 0 : countsFrom1904 ? 24107 : 25569;
    const double seconds = std::round((days - daysTo1970) * secondsPerDay * 1000) / 1000;
    return std::isfinite(seconds) ? Cell{CellKind::Time, seconds} : Cell{};
}

class SheetReader {
public:
    explicit SheetReader(const WorkbookTables& tables)
        : m_tables(tables)
    {
        m_result.separator = '\t';
    }

    void startRow(const QXmlStreamAttributes& attributes)
    {
        const std::size_t row = std::max<std::size_t>(attributes.value("r"_L1).toUInt(), m_texts.size() + 1);
        if (row > lastSheetRow)
            throw InputError("the sheet has more rows than a workbook can");
        m_texts.resize(row);
        m_result.typedCells.resize(row);
        m_nextColumn = 0;
        m_isRowHidden = attributes.value("hidden"_L1) == u"1" || attributes.value("hidden"_L1) == u"true";
    }

    void readCell(QXmlStreamReader& xml)
    {
        const QXmlStreamAttributes attributes = xml.attributes();
        const std::size_t column =
            attributes.hasAttribute("r"_L1) ? referencedColumn(attributes.value("r"_L1)) : m_nextColumn;
        if (m_texts.empty() || column < m_nextColumn || column >= maximumColumns)
            throw InputError("its cells are out of order");
        m_nextColumn = column + 1;

        std::string text;
        bool hasFormula = false;
        while (xml.readNextStartElement()) {
            hasFormula |= xml.name() == u"f";
            if (xml.name() == u"v")
                text = withoutEscapes(xml.readElementText());
            else if (xml.name() == u"is")
                text = readRichText(xml);
            else
                xml.skipCurrentElement();
        }
        const QStringView type = attributes.value("t"_L1);
        if (hasFormula) {
            TableText::Formulas& formulas = m_result.formulas[column];
            ++formulas.count;
            formulas.zeros += text == "0" ? 1 : 0;
            if (text.empty() && type != u"str") // A formula may well give an empty text.
                formulas.linesWithoutValue.push_back(m_texts.size());
        }
        if (!text.empty())
            putValue(column, std::move(text), type, attributes.value("s"_L1).toUInt());
    }

    /// A cell that is merged over several rows belongs to each of them.
    void fillMerged(QStringView range)
    {
        const QStringView first = range.first(std::max<qsizetype>(range.indexOf(u':'), 0));
        const std::size_t top = referencedRow(first);
        const std::size_t column = referencedColumn(first);
        if (top >= m_texts.size() || column >= m_texts[top].size())
            return;
        const std::size_t bottom = std::min(referencedRow(range.sliced(first.size())), m_texts.size() - 1);
        for (std::size_t row = top + 1; row <= bottom; ++row)
            put(row, column, m_texts[top][column], m_result.typedCells[top][column]);
    }

    TableText finish()
    {
        while (!m_texts.empty() && m_texts.back().empty())
            m_texts.pop_back();
        countBytes(m_texts.size() * m_width);
        for (const std::vector<std::string>& texts : m_texts) {
            std::vector<std::string_view> fields(texts.begin(), texts.end());
            fields.resize(m_width);
            appendRecord(m_result.text, fields, '\t');
        }
        if (m_hiddenRows.count() > 0) {
            m_result.warnings.push_back(fmt::format("The sheet has {} ({}), which {} read like any other. To leave a "
                                                    "row out, delete it.",
                                                    counted(m_hiddenRows.count(), "hidden row"), m_hiddenRows.text(),
                                                    m_hiddenRows.count() == 1 ? "was" : "were"));
        }
        return std::move(m_result);
    }

private:
    void putValue(std::size_t column, std::string text, QStringView type, std::size_t styleNumber)
    {
        const std::optional<double> number = labelNumber(trimmed(text));
        Cell cell;
        if (type == u"b") {
            text = text == "0" || text == "false" ? "FALSE" : "TRUE";
        } else if (type == u"s") {
            if (!number || *number < 0 || *number >= static_cast<double>(m_tables.strings.size()))
                throw InputError("a cell refers to a text that is not there");
            text = m_tables.strings[static_cast<std::size_t>(*number)];
        } else if (number && (type.isEmpty() || type == u"n")) {
            const CellStyle style =
                styleNumber < m_tables.styles.size() ? m_tables.styles[styleNumber] : CellStyle::Number;
            cell = style == CellStyle::Number ? Cell{CellKind::Unmarked, *number}
                                              : typedTime(*number, style, m_tables.countsFrom1904);
            text = cell.isTime() ? timeText(cell.value) : fmt::to_string(*number);
        }
        std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\t'; }, ' ');
        if (m_isRowHidden)
            m_hiddenRows.add(m_texts.size());
        put(m_texts.size() - 1, column, std::move(text), cell);
    }

    void put(std::size_t row, std::size_t column, std::string text, Cell cell)
    {
        const std::size_t width = std::max(m_texts[row].size(), column + 1);
        countBytes(text.size() + (width - m_texts[row].size()) * (sizeof(std::string) + sizeof cell) + 1);
        m_texts[row].resize(width);
        m_result.typedCells[row].resize(width);
        m_texts[row][column] = std::move(text);
        m_result.typedCells[row][column] = cell;
        m_width = std::max(m_width, width);
    }

    void countBytes(std::size_t more)
    {
        m_bytes += more;
        if (m_bytes > maximumFileBytes)
            throw InputError("the sheet is too large");
    }

    const WorkbookTables& m_tables;
    TableText m_result;
    std::vector<std::vector<std::string>> m_texts;
    LineTally m_hiddenRows;
    bool m_isRowHidden = false;
    std::size_t m_nextColumn = 0;
    std::size_t m_width = 0;
    std::size_t m_bytes = 0;
};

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
    return withoutEscapes(std::move(text));
}

TableText readSheet(const QByteArray& contents, const WorkbookTables& tables, const ReadingProgress& progress)
{
    SheetReader sheet(tables);
    std::size_t elements = 0;
    for (QXmlStreamReader xml(contents); nextElement(xml);) {
        if (xml.name() == u"row")
            sheet.startRow(xml.attributes());
        else if (xml.name() == u"c")
            sheet.readCell(xml);
        else if (xml.name() == u"mergeCell")
            sheet.fillMerged(xml.attributes().value("ref"_L1));
        if (++elements % 16384 == 0)
            progress.report(xml.characterOffset(), contents.size());
    }
    return sheet.finish();
}

} // namespace lehr
