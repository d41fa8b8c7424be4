#pragma once

#include "core/io/reading_progress.h"

#include <QXmlStreamReader>

#include <string>
#include <vector>

namespace lehr {

/// What the sheets of a workbook share.
struct WorkbookTables {
    std::vector<std::string> strings;
    std::vector<bool> isTimeStyle;
    bool countsFrom1904 = false;
};

/// Moves to the next start tag. False at the end; throws InputError with a cause if the XML is broken.
[[nodiscard]] bool nextElement(QXmlStreamReader& xml);

/// The text of a shared or inline string, whose start tag the reader is at.
[[nodiscard]] std::string readRichText(QXmlStreamReader& xml);

/// A worksheet's XML as lines of tab-separated cells. Throws InputError with a cause.
[[nodiscard]] std::string sheetToText(const QByteArray& contents, const WorkbookTables& tables,
                                      const ReadingProgress& progress);

} // namespace lehr
