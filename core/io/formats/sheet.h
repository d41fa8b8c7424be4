#pragma once

#include "core/io/reading_progress.h"
#include "core/io/table/table_text.h"

#include <QXmlStreamReader>

#include <string>
#include <vector>

namespace lehr {

/// What a cell's number format makes of its number, which for times is in days.
enum class CellStyle { Number, Date, Clock, Duration };

/// What the sheets of a workbook share.
struct WorkbookTables {
    std::vector<std::string> strings;
    std::vector<CellStyle> styles;
    bool countsFrom1904 = false;
};

/// Moves to the next start tag. False at the end; throws InputError with a cause if the XML is broken.
[[nodiscard]] bool nextElement(QXmlStreamReader& xml);

/// The text of a shared or inline string, whose start tag the reader is at.
[[nodiscard]] std::string readRichText(QXmlStreamReader& xml);

/// A worksheet's XML as lines of tab-separated cells, with its numbers and times typed. Throws InputError with a cause.
[[nodiscard]] TableText readSheet(const QByteArray& contents, const WorkbookTables& tables,
                                  const ReadingProgress& progress);

} // namespace lehr
