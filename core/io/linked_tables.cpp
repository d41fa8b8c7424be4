#include "core/io/linked_tables.h"

#include "core/io/file_bytes.h"

#include <fmt/format.h>

namespace lehr {
namespace {

std::shared_ptr<const Table> readLink(const TableLink& link, std::string_view role, const ReadingContext& context)
{
    // Checked first, so that a project from elsewhere has no other file read.
    const std::string fingerprint = fingerprintOfLink(link);
    if (fingerprint != link.fingerprint || fingerprint.empty()) {
        throw LostTable(
            fmt::format("The project holds no rows, and its {} {}{} {}.", role, pathText(link.path),
                        link.fingerprint.find('+') == std::string::npos ? "" : ", or a file that is stacked with it,",
                        fingerprint.empty() ? "is missing" : "has changed since the project was saved"));
    }
    return std::make_shared<const Table>(readTable(link.path, link.reading, context).table);
}

} // namespace

void readLinkedTable(Project& project)
{
    if (!project.table && project.tableLink)
        project.table = readLink(*project.tableLink, "table", {});
    project.tableLink.reset();
}

void readLinkedTestTable(Project& project)
{
    if (!project.testTable && project.testTableLink) {
        const Encoding encoding = encodingForTestTable(project);
        project.testTable = readLink(*project.testTableLink, "test table", {&encoding, TargetUse::Require});
    }
    project.testTableLink.reset();
}

Encoding encodingForTestTable(const Project& project)
{
    DataOptions everyRow = project.data;
    everyRow.holdout = 0;
    return makeDataset(project.table, everyRow, encodingRules(project)).encoding;
}

} // namespace lehr
