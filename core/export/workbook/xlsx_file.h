#pragma once

#include "core/expr/printer.h"

#include <ctime>
#include <filesystem>

// NOLINTBEGIN(readability-identifier-naming): these are libxlsxwriter's names.
struct lxw_format;
struct lxw_workbook;
struct lxw_worksheet;
// NOLINTEND(readability-identifier-naming)

namespace lehr {

enum class CellStyle { Plain, Title, Heading, Typed, TypedText, TypedTime, Time, Result, Warning, Count };

/// One sheet of an XlsxFile. Rows and columns count from 0. Its methods throw InputError.
class XlsxSheet {
public:
    struct Place {
        std::size_t row = 0;
        std::size_t column = 0;
    };

    XlsxSheet(lxw_worksheet* sheet, std::string name, std::span<lxw_format* const> formats)
        : m_sheet(sheet)
        , m_name(std::move(name))
        , m_formats(formats)
    {
    }

    /// It stays text, whatever it starts with.
    void text(Place place, const std::string& text, CellStyle style = CellStyle::Plain) const;
    void number(Place place, double value, CellStyle style = CellStyle::Plain) const;
    /// The result is what shows where formulas are not computed, as in a preview or a protected view.
    void formula(Place place, const Code& code, double result, CellStyle style = CellStyle::Plain) const;
    void formula(Place place, const Code& code, const std::string& result, CellStyle style = CellStyle::Plain) const;
    /// Gives a cell a drop-down list of the cells in a range.
    void offer(Place place, const std::string& range) const;
    void setWidths(std::initializer_list<double> characters) const;

    /// As a formula on any sheet refers to it.
    [[nodiscard]] Code cell(Place place) const;
    [[nodiscard]] std::string range(Place first, Place last) const;

private:
    [[nodiscard]] lxw_format* formatOf(CellStyle style) const { return m_formats[static_cast<std::size_t>(style)]; }

    lxw_worksheet* m_sheet;
    std::string m_name;
    std::span<lxw_format* const> m_formats;
};

/// A workbook that is being written, through libxlsxwriter.
class XlsxFile {
public:
    /// The time of its making is given, so that the same model gives the same bytes.
    explicit XlsxFile(std::time_t created);
    ~XlsxFile();
    XlsxFile(const XlsxFile&) = delete;
    XlsxFile& operator=(const XlsxFile&) = delete;

    /// The name must be one word.
    [[nodiscard]] XlsxSheet addSheet(const std::string& name);
    /// Its bytes. Throws InputError.
    [[nodiscard]] std::string finish();

private:
    std::filesystem::path m_folder; // The library writes only to a file.
    lxw_workbook* m_workbook;
    std::vector<lxw_format*> m_formats;
};

} // namespace lehr
