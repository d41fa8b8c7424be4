#include "core/io/table_reader.h"

#include "core/data/column_renames.h"
#include "core/data/stacking.h"
#include "core/data/text.h"
#include "core/io/file_bytes.h"
#include "core/io/formats/idx.h"
#include "core/io/formats/source_text.h"
#include "core/io/formats/text_formats.h"
#include "core/io/formats/workbook.h"
#include "core/io/table/cell.h"
#include "core/io/table/text_table.h"
#include "core/io/zip_reader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <future>
#include <utility>

namespace lehr {
namespace {

void validateReading(const ReadingOptions& options)
{
    if (options.decimal && options.decimal != '.' && options.decimal != ',')
        throw InputError(
            fmt::format("The decimal mark is {}; it must be a point or a comma.", inQuotes({&*options.decimal, 1})));
    if (const char c = options.separator.value_or(',');
        c == '"' || c == '\n' || c == '\r' || isDigit(c) || (c & 0x80) != 0)
        throw InputError("The separator must be an ASCII character other than a digit, a quote or a line end.");
    if (options.headerLine.value_or(0) < 0)
        throw InputError(
            fmt::format("The header line is {}; it must be at least 1, or 0 for none.", *options.headerLine));
}

void refuseOtherFormats(std::string_view bytes, const std::string& name)
{
    if (bytes.starts_with("\xD0\xCF\x11\xE0"))
        throw InputError(
            fmt::format("{} is an .xls workbook, or has a password. Save it as a plain .xlsx or CSV file.", name));
    if (bytes.starts_with("%PDF-"))
        throw InputError(fmt::format("{} is a PDF document, not a table. Save the table as CSV or .xlsx.", name));
}

void refuseMarkup(std::string_view text, const std::string& name)
{
    text = trimmed(text);
    const bool isMarkup =
        (text.starts_with("<?") || text.starts_with("<!") || text.starts_with("<html") || text.starts_with("<table"));
    const bool isJson = (text.starts_with('{') || text.starts_with('[')) && (text.ends_with('}') || text.ends_with(']'))
                        && text.substr(0, 1000).find("\":") != std::string_view::npos;
    if (isMarkup || isJson)
        throw InputError(
            fmt::format("{} is {}, not a table. Save it as CSV or .xlsx.", name, isJson ? "JSON" : "HTML or XML"));
}

std::vector<std::string> previewLines(std::string_view text)
{
    constexpr std::size_t lineCount = 200;
    constexpr std::size_t longestLine = 2000;
    std::vector<std::string> lines;
    while (!text.empty() && lines.size() < lineCount) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        lines.emplace_back(line.substr(0, std::min(line.size() - (line.ends_with('\r') ? 1 : 0), longestLine)));
    }
    return lines;
}

TableText plainText(Reading& reading, std::string bytes, const ReadingOptions& options, const ReadingProgress& progress)
{
    const std::string& name = reading.table.name;
    SourceText decoded = decodeText(std::move(bytes), name, options.encoding.value_or("UTF-8"), progress);
    refuseMarkup(decoded.text, name);
    reading.used.encoding = decoded.encoding;
    reading.firstLines = previewLines(decoded.text);

    TableText source{.text = std::move(decoded.text), .warnings = std::move(decoded.warnings)};
    // Whoever names a header line, or a separator that such a format cannot have, says that it is a plain table.
    const char separator = options.separator.value_or(' ');
    if (options.headerLine > 0 || separator == ':' || separator == '=')
        return source;
    std::ignore = (separator == ' ' && readAsFann(source, name, !options.separator)) || readAsArff(source, name)
                  || readAsTecplot(source, name) || readAsNamedValues(source, name);
    return source;
}

TableText workbookText(Reading& reading, std::string_view bytes, const ReadingOptions& options,
                       const ReadingProgress& progress)
{
    SheetText workbook = readWorkbook(bytes, reading.table.name, options.sheet, progress);
    if (workbook.sheets.size() > 1 && !options.sheet) {
        reading.table.warnings.push_back(
            {"sheet", fmt::format("Read the sheet {}. For another, set --sheet to one of {}.", inQuotes(workbook.sheet),
                                  quotedList(workbook.sheets))});
    }
    reading.used.encoding = "UTF-8";
    reading.used.sheet = workbook.sheet;
    reading.sheets = std::move(workbook.sheets);
    reading.firstLines = previewLines(workbook.source.text);
    return std::move(workbook.source);
}

/// "train-labels-idx1-ubyte" goes with "train-images-idx3-ubyte".
std::optional<std::filesystem::path> labelsBeside(const std::filesystem::path& images)
{
    std::u8string name = images.filename().u8string();
    const std::size_t word = name.rfind(u8"images");
    if (word == std::u8string::npos)
        return std::nullopt;
    name.replace(word, 6, u8"labels");
    if (const std::size_t dimensions = name.find(u8"idx3", word); dimensions != std::u8string::npos)
        name.replace(dimensions, 4, u8"idx1");
    std::error_code absent;
    const std::filesystem::path labels = images.parent_path() / name;
    return std::filesystem::exists(labels, absent) ? std::optional(labels) : std::nullopt;
}

Reading readIdxFiles(std::string_view bytes, std::string name, const ReadingOptions& options,
                     const std::filesystem::path& path)
{
    Reading reading{.table = readIdx(bytes, std::move(name))};
    reading.used = {',', '.', "UTF-8", 0, DateOrder::DayFirst};
    reading.used.labels = options.labels ? options.labels : labelsBeside(path);
    if (!reading.used.labels)
        return reading;
    const std::string labelName = pathText(reading.used.labels->filename());
    const std::string labels = readFileBytes(*reading.used.labels);
    addIdxLabels(reading.table, isGzip(labels) ? gunzip(labels, labelName) : labels, labelName);
    if (!options.labels)
        reading.table.warnings.push_back({"label-file", fmt::format("Took the labels from {}.", labelName)});
    return reading;
}

/// `path` is empty if the bytes are not a file's.
Reading readAsNamed(std::string bytes, std::string name, const ReadingOptions& options, const ReadingContext& context,
                    const ReadingProgress& progress, const std::filesystem::path& path)
{
    if (isGzip(bytes))
        bytes = gunzip(bytes, name, progress.stage(0, 0.1));
    if (isIdx(bytes))
        return readIdxFiles(bytes, std::move(name), options, path);
    if (options.labels)
        throw InputError(fmt::format("A label file goes with an IDX file, and {} is not one.", name));
    refuseOtherFormats(bytes, name);

    Reading reading{.table = {.name = std::move(name)}};
    const TableText source = isZip(bytes) ? workbookText(reading, bytes, options, progress.stage(0.1, 0.2))
                                          : plainText(reading, std::move(bytes), options, progress.stage(0.1, 0.2));
    const auto needs =
        context.model ? std::optional(ModelNeeds{*context.model, context.targetUse, context.carried}) : std::nullopt;
    readTextTable(reading, source, options, needs ? &*needs : nullptr, progress.stage(0.2, 1));
    if (options.asRead) {
        for (const Doubt& doubt : std::exchange(reading.table.doubts, {})) {
            if (!doubt.onlyMovesTarget)
                reading.table.warnings.push_back({"doubt", doubt.text});
        }
    }
    return reading;
}

/// The reader looks for a model's columns under the names that the file has for them.
Reading readBytes(std::string bytes, std::string name, const ReadingOptions& options, ReadingContext context,
                  const ReadingProgress& progress, const std::filesystem::path& path = {})
{
    const ColumnRenames renames(options.renamed);
    const Encoding asInFile = context.model ? renames.undoneIn(*context.model) : Encoding();
    context.model = context.model ? &asInFile : nullptr;
    Reading reading = readAsNamed(std::move(bytes), std::move(name), options, context, progress, path);
    renames.apply(reading.table);
    return reading;
}

ReadingOptions withoutStacking(ReadingOptions options)
{
    options.appended.clear();
    options.beside.clear();
    return options;
}

Reading readOneFile(const std::filesystem::path& path, const ReadingOptions& options, const ReadingContext& context)
{
    const bool isFile = path != "-";
    // Beside the reading, whose first steps use one core.
    auto fingerprint =
        std::async(std::launch::async, [&] { return isFile ? fingerprintOfFile(path, context.stop) : ""; });
    const ReadingProgress progress{context.onProgress, context.stop};
    Reading reading =
        readBytes(readFileBytes(path, progress.stage(0, 0.1)), isFile ? pathText(path.filename()) : "Standard input",
                  options, context, progress.stage(0.1, 1), path);

    reading.table.access = accessOfFile(path);
    reading.table.isFromOutside = true;
    if (TableLink link{std::filesystem::absolute(path), options, fingerprint.get()}; !link.fingerprint.empty()) {
        if (options.labels)
            link.reading.labels = std::filesystem::absolute(*options.labels);
        reading.table.link = std::move(link);
    }
    return reading;
}

/// A table that lies beside others has only some of a model's columns, so it is read for those alone.
Reading readPart(const std::filesystem::path& path, const ReadingOptions& options, ReadingContext context)
{
    if (options.beside.empty() || !context.model)
        return readOneFile(path, withoutStacking(options), context);
    Encoding own = *std::exchange(context.model, nullptr);
    Reading plain = readOneFile(path, withoutStacking(options), context);
    for (std::vector<Feature>* features : {&own.inputs, &own.targets})
        std::erase_if(*features, [&](const Feature& feature) { return !findColumn(plain.table, feature.name); });
    if (!own.hasHeader || !plain.table.hasHeader || own.inputs.empty() || path == "-")
        return plain;
    context.model = &own;
    return readOneFile(path, withoutStacking(options), context);
}

void stackFiles(Table& table, ReadingOptions options, const ReadingContext& context)
{
    options.labels.reset();
    // Rows that lack the columns from beside come first, and rows that have them afterwards.
    std::vector<Table> whole;
    for (const std::string& file : options.appended) {
        Table more = readPart(file, options, context).table;
        if (options.beside.empty() || more.columns.size() <= table.columns.size())
            appendRows(table, std::move(more));
        else
            whole.push_back(std::move(more));
    }
    for (const std::string& file : options.beside)
        appendColumns(table, readPart(file, options, context).table);
    for (Table& more : whole)
        appendRows(table, std::move(more));

    if (!table.link || options == withoutStacking(options))
        return;
    for (const auto list : {&ReadingOptions::appended, &ReadingOptions::beside}) {
        for (const std::string& file : options.*list)
            (table.link->reading.*list).push_back(std::filesystem::absolute(file).string());
    }
    table.link->fingerprint = fingerprintOfLink(*table.link);
    if (table.link->fingerprint.empty())
        table.link.reset();
}

} // namespace

Reading readTable(const std::filesystem::path& path, const ReadingOptions& options, const ReadingContext& context)
{
    validateReading(options);
    const Encoding columns = context.model ? context.model->inTableColumns() : Encoding();
    ReadingContext own = context;
    own.model = context.model ? &columns : nullptr;
    Reading reading = readPart(path, options, own);
    stackFiles(reading.table, options, own);
    return reading;
}

void stackTables(Table& table, const ReadingOptions& options, const ReadingContext& context)
{
    if (table.link && fingerprintOfLink(*table.link) != table.link->fingerprint)
        table.link.reset();
    stackFiles(table, options, context);
}

std::string fingerprintOfLink(const TableLink& link)
{
    std::vector parts{fingerprintOfFile(link.path)};
    for (const auto* files : {&link.reading.appended, &link.reading.beside}) {
        for (const std::string& file : *files)
            parts.push_back(fingerprintOfFile(file));
    }
    return std::ranges::any_of(parts, &std::string::empty) ? "" : fmt::to_string(fmt::join(parts, "+"));
}

Reading readTableBytes(std::string bytes, std::string name, const ReadingOptions& options,
                       const ReadingContext& context)
{
    validateReading(options);
    Reading reading =
        readBytes(std::move(bytes), std::move(name), options, context, {context.onProgress, context.stop});
    stackFiles(reading.table, options, context);
    return reading;
}

} // namespace lehr
