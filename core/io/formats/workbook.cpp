#include "core/io/formats/workbook.h"

#include "core/data/text.h"
#include "core/io/file_bytes.h"
#include "core/io/formats/sheet.h"
#include "core/io/zip_reader.h"

#include <QDir>
#include <QRegularExpression>

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace lehr {

using namespace Qt::StringLiterals;

namespace {

CellStyle styleOfFormat(int id, QString code)
{
    const auto isWithin = [&](int first, int last) { return id >= first && id <= last; };
    if (code.isEmpty()) { // The built-in formats of ECMA-376, with those of East Asia and Thailand.
        if (id == 46 || id == 79)
            return CellStyle::Duration;
        if (isWithin(18, 21) || isWithin(45, 47))
            return CellStyle::Clock;
        return isWithin(14, 22) || isWithin(27, 36) || isWithin(50, 58) || isWithin(71, 81) ? CellStyle::Date
                                                                                            : CellStyle::Number;
    }
    static const QRegularExpression elapsed(uR"(\[(h+|m+|s+)\])"_s, QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression literals(uR"("[^"]*"|\[[^\]]*\]|[\\_*].)"_s);
    if (code.contains(elapsed))
        return CellStyle::Duration;
    code = code.remove(literals).toLower();
    if (code.contains(u'y') || code.contains(u'd'))
        return CellStyle::Date;
    return code.contains(u'h') || code.contains(u's') ? CellStyle::Clock
           : code.contains(u'm')                      ? CellStyle::Date
                                                      : CellStyle::Number;
}

class Workbook {
public:
    struct Sheet {
        std::string name;
        std::string part;
        bool isHidden = false;
    };

    explicit Workbook(std::string_view bytes)
        : m_zip(bytes, maximumFileBytes)
    {
        if (!m_zip.contains("xl/workbook.xml"))
            throw InputError(
                "it is a zip archive, but no .xlsx workbook. Unpack it, or save the table as CSV or .xlsx");
        readSheetList(readRelations());
    }

    const std::vector<Sheet>& sheets() const { return m_sheets; }

    TableText read(const Sheet& sheet, const ReadingProgress& progress)
    {
        return readSheet(part(sheet.part), m_tables, progress);
    }

private:
    QByteArray part(const std::string& name) { return QByteArray::fromStdString(m_zip.read(name)); }

    /// Reads the shared parts, and returns the worksheets' parts by their ids.
    std::map<QString, std::string> readRelations()
    {
        std::map<QString, std::string> worksheets;
        for (QXmlStreamReader xml(part("xl/_rels/workbook.xml.rels")); nextElement(xml);) {
            const QXmlStreamAttributes attributes = xml.attributes();
            const QString target = attributes.value("Target"_L1).toString().replace(u'\\', u'/');
            const std::string name =
                QDir::cleanPath(target.startsWith(u'/') ? target.mid(1) : "xl/" + target).toStdString();
            const QStringView type = attributes.value("Type"_L1);
            if (type.endsWith(u"/worksheet"))
                worksheets[attributes.value("Id"_L1).toString()] = name;
            else if (type.endsWith(u"/sharedStrings") && m_zip.contains(name))
                readStrings(name);
            else if (type.endsWith(u"/styles") && m_zip.contains(name))
                readStyles(name);
        }
        return worksheets;
    }

    void readSheetList(const std::map<QString, std::string>& worksheets)
    {
        for (QXmlStreamReader xml(part("xl/workbook.xml")); nextElement(xml);) {
            const QXmlStreamAttributes attributes = xml.attributes();
            if (attributes.value("date1904"_L1) == u"1" || attributes.value("date1904"_L1) == u"true")
                m_tables.countsFrom1904 = true;
            const auto id =
                std::ranges::find_if(attributes, [](const auto& attribute) { return attribute.name() == u"id"; });
            const auto sheet = id == attributes.end() ? worksheets.end() : worksheets.find(id->value().toString());
            if (xml.name() == u"sheet" && sheet != worksheets.end()) {
                m_sheets.push_back({attributes.value("name"_L1).toString().toStdString(), sheet->second,
                                    attributes.value("state"_L1).endsWith(u"hidden", Qt::CaseInsensitive)});
            }
        }
        if (m_sheets.empty())
            throw InputError("it has no sheets");
    }

    void readStrings(const std::string& name)
    {
        for (QXmlStreamReader xml(part(name)); nextElement(xml);) {
            if (xml.name() == u"si")
                m_tables.strings.push_back(readRichText(xml));
        }
    }

    void readStyles(const std::string& name)
    {
        std::map<int, QString> codes;
        for (QXmlStreamReader xml(part(name)); nextElement(xml);) {
            const auto formatId = [&] { return xml.attributes().value("numFmtId"_L1).toInt(); };
            if (xml.name() == u"numFmt")
                codes[formatId()] = xml.attributes().value("formatCode"_L1).toString();
            if (xml.name() != u"cellXfs")
                continue;
            for (; xml.readNextStartElement(); xml.skipCurrentElement())
                m_tables.styles.push_back(styleOfFormat(formatId(), codes[formatId()]));
        }
    }

    ZipReader m_zip;
    WorkbookTables m_tables;
    std::vector<Sheet> m_sheets;
};

std::size_t findSheet(const std::vector<std::string>& names, const std::string& wanted)
{
    const std::size_t named = std::ranges::find(names, matchKey(wanted), matchKey) - names.begin();
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (index == named || (named == names.size() && wanted == std::to_string(index + 1)))
            return index;
    }
    throw InputError(fmt::format("it has no sheet {}. Its sheets are {}", inQuotes(wanted), quotedList(names)));
}

SheetText chooseSheet(Workbook& workbook, const std::optional<std::string>& wanted, const ReadingProgress& progress)
{
    SheetText result;
    for (const Workbook::Sheet& sheet : workbook.sheets())
        result.sheets.push_back(sheet.name);
    const Workbook::Sheet* only = wanted ? &workbook.sheets()[findSheet(result.sheets, *wanted)] : nullptr;
    for (const Workbook::Sheet& sheet : workbook.sheets()) {
        if (only ? &sheet != only : sheet.isHidden)
            continue;
        TableText source = workbook.read(sheet, progress);
        const std::string_view content = trimmed(source.text);
        // A cover sheet has a few lines in one column.
        const bool isTable = content.find('\t') != std::string_view::npos && std::ranges::count(content, '\n') > 1;
        if (isTable || result.sheet.empty() || content.size() > result.source.text.size()) {
            result.source = std::move(source);
            result.sheet = sheet.name;
        }
        if (isTable)
            break;
    }
    return result;
}

} // namespace

SheetText readWorkbook(std::string_view bytes, const std::string& name, const std::optional<std::string>& wanted,
                       const ReadingProgress& progress)
{
    try {
        Workbook workbook(bytes);
        return chooseSheet(workbook, wanted, progress);
    } catch (const InputError& error) {
        if (progress.stop.stop_requested())
            throw;
        throw InputError(fmt::format("Cannot read {}: {}.", name, error.what()));
    }
}

} // namespace lehr
