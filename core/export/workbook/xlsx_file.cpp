#include "core/export/workbook/xlsx_file.h"

#include "core/export/spreadsheet_cells.h"

#include <lehr/error.h>

#include <fmt/format.h>
#include <xlsxwriter.h>

#include <clocale>
#include <cmath>
#include <fstream>
#include <random>
#include <utility>
#ifdef __APPLE__
#include <xlocale.h>
#endif

namespace lehr {
namespace {

void checkXlsx(lxw_error error)
{
    if (error != LXW_NO_ERROR)
        throw InputError(fmt::format("The workbook could not be written. {}", lxw_strerror(error)));
}

/// The library prints numbers with printf, which would follow a decimal comma. This changes one thread's locale.
lxw_error closeInPlainLocale(lxw_workbook* workbook)
{
#ifdef _WIN32
    const int mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    const std::string before = std::setlocale(LC_NUMERIC, nullptr);
    std::setlocale(LC_NUMERIC, "C");
    const lxw_error error = workbook_close(workbook);
    std::setlocale(LC_NUMERIC, before.c_str());
    _configthreadlocale(mode);
#else
    locale_t before = uselocale(newlocale(LC_ALL_MASK, "C", nullptr));
    const lxw_error error = workbook_close(workbook);
    freelocale(uselocale(before));
#endif
    return error;
}

std::filesystem::path makePrivateFolder()
{
    std::error_code error;
    std::filesystem::path folder =
        std::filesystem::temp_directory_path(error) / fmt::format("lehr-{:x}", std::random_device()());
    if (error || !std::filesystem::create_directory(folder, error))
        throw InputError("The workbook could not be written, since the folder for temporary files cannot be used.");
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all, error);
    return folder;
}

lxw_format* addFormat(lxw_workbook* workbook, CellStyle style)
{
    using enum CellStyle;
    lxw_format* format = workbook_add_format(workbook);
    if (style == Title || style == Heading || style == Result)
        format_set_bold(format);
    if (style == Title)
        format_set_font_size(format, 14);
    if (style == Heading)
        format_set_bottom(format, LXW_BORDER_THIN);
    if (style == Typed || style == TypedText || style == TypedTime)
        format_set_bg_color(format, 0xFFF4CC);
    if (style == TypedText || style == TypedTime || style == Time)
        format_set_num_format(format, style == TypedText ? "@" : "yyyy-mm-dd hh:mm:ss");
    if (style == Result || style == Warning)
        format_set_font_color(format, style == Result ? 0x2160C8 : 0xB8530C);
    return format;
}

} // namespace

void XlsxSheet::text(Place place, const std::string& text, CellStyle style) const
{
    checkXlsx(worksheet_write_string(m_sheet, place.row, place.column, text.c_str(), formatOf(style)));
}

void XlsxSheet::number(Place place, double value, CellStyle style) const
{
    checkXlsx(worksheet_write_number(m_sheet, place.row, place.column, value, formatOf(style)));
}

void XlsxSheet::formula(Place place, const Code& code, double result, CellStyle style) const
{
    if (!std::isfinite(result))
        return formula(place, code, std::string("#N/A"), style);
    checkXlsx(worksheet_write_formula_num(m_sheet, place.row, place.column, cellFormula(code).c_str(), formatOf(style),
                                          result));
}

void XlsxSheet::formula(Place place, const Code& code, const std::string& result, CellStyle style) const
{
    checkXlsx(worksheet_write_formula_str(m_sheet, place.row, place.column, cellFormula(code).c_str(), formatOf(style),
                                          result.c_str()));
}

void XlsxSheet::offer(Place place, const std::string& range) const
{
    std::string source = '=' + range;
    lxw_data_validation list{};
    list.validate = LXW_VALIDATION_TYPE_LIST_FORMULA;
    list.value_formula = source.data();
    checkXlsx(worksheet_data_validation_cell(m_sheet, place.row, place.column, &list));
}

void XlsxSheet::setWidths(std::initializer_list<double> characters) const
{
    for (lxw_col_t column = 0; const double width : characters) {
        checkXlsx(worksheet_set_column(m_sheet, column, column, width, nullptr));
        ++column;
    }
}

Code XlsxSheet::cell(Place place) const
{
    return {m_name + '!' + cellName(place.column, place.row + 1).text};
}

std::string XlsxSheet::range(Place first, Place last) const
{
    return cell(first).text + ':' + cellName(last.column, last.row + 1).text;
}

XlsxFile::XlsxFile(std::time_t created)
    : m_folder(makePrivateFolder())
    , m_workbook(workbook_new((m_folder / "model.xlsx").string().c_str()))
{
    lxw_doc_properties properties{};
    properties.created = created;
    workbook_set_properties(m_workbook, &properties);
    for (int style = 0; style < static_cast<int>(CellStyle::Count); ++style)
        m_formats.push_back(addFormat(m_workbook, static_cast<CellStyle>(style)));
}

XlsxFile::~XlsxFile()
{
    lxw_workbook_free(m_workbook);
    std::error_code gone;
    std::filesystem::remove_all(m_folder, gone);
}

XlsxSheet XlsxFile::addSheet(const std::string& name)
{
    return {workbook_add_worksheet(m_workbook, name.c_str()), name, m_formats};
}

std::string XlsxFile::finish()
{
    checkXlsx(closeInPlainLocale(std::exchange(m_workbook, nullptr)));
    std::ifstream file(m_folder / "model.xlsx", std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

} // namespace lehr
