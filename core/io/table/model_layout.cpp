#include "core/io/table/model_layout.h"

#include "core/data/levels.h"
#include "core/data/match_columns.h"
#include "core/data/text.h"
#include "core/io/table/header_names.h"
#include "core/io/table/vocabulary.h"
#include "core/settings/number_text.h"

#include <lehr/error.h>

#include <algorithm>

namespace lehr {
namespace {

using Records = std::span<const SampledRecord>;

std::size_t firstRecordFrom(Records records, std::size_t line)
{
    return std::ranges::lower_bound(records, line, {}, [](const SampledRecord& record) { return record.position.line; })
           - records.begin();
}

/// Fills in the layout's features, or returns false.
bool locateInLayout(Layout& layout, Records records, const ModelNeeds& model, bool hasHeader)
{
    const Records rows = records.subspan(firstRecordFrom(records, layout.firstRow.line));
    Table table{.hasHeader = hasHeader};
    std::vector<std::size_t> places;
    for (std::size_t index = 0; index < layout.names.size(); ++index) {
        const auto isFilled = [&](const SampledRecord& row) {
            return !row.isComment && index < row.fields.size() && !row.fields[index].empty();
        };
        if (layout.keepsEmptyColumns || !layout.names[index].empty() || std::ranges::any_of(rows, isFilled)) {
            table.columns.push_back({.name = layout.names[index]});
            places.push_back(index);
        }
    }
    std::ignore = makeNamesUnique(table.columns);
    try {
        const std::vector<std::size_t> columns = locateFeatures(table, model.encoding, model.targetUse);
        layout.features.assign(layout.names.size(), nullptr);
        for (std::size_t index = 0; const Feature* feature : model.encoding.features(model.targetUse))
            layout.features[places[columns[index++]]] = feature;
        return true;
    } catch (const InputError&) {
        return false; // The same message comes when the table is used, and by then the table can be shown beside it.
    }
}

/// What the model knows of a column counts for more than what its first rows hold.
void shapeByFeatures(Layout& layout, const ModelNeeds& model)
{
    RowShape& shape = layout.shape;
    layout.keepsEveryRow = model.targetUse == TargetUse::Ignore;
    layout.doubts.clear();
    // A field beyond the header is one too many, however many rows have it.
    while (layout.headerLine > 0 && layout.names.size() > layout.headerFields.size() && layout.names.back().empty()
           && !layout.features.back()) {
        layout.names.pop_back();
        layout.features.pop_back();
    }
    shape.width = layout.names.size();
    shape.holdsValues.resize(shape.width);
    shape.filledWidth = 0;
    for (std::size_t index = 0; index < shape.width; ++index) {
        const Feature* feature = layout.features[index];
        shape.holdsValues[index] = feature ? !feature->isCategory() : shape.holdsValues[index] && !layout.keepsEveryRow;
        shape.filledWidth = feature || shape.separator == ' ' ? index + 1 : shape.filledWidth;
    }
    shape.valueColumnCount = std::ranges::count(shape.holdsValues, true);
}

bool namesAnInput(const std::vector<std::string>& names, const Encoding& encoding)
{
    const std::string key = matchKey(encoding.inputs.front().name);
    return std::ranges::any_of(names, [&](const std::string& name) { return matchKey(cleanLabel(name)) == key; });
}

/// The first line that names the model's columns.
bool findNamingLine(Layout& layout, Records records, const ModelNeeds& model, std::size_t candidates)
{
    for (std::size_t index = 0; index < std::min(candidates, records.size()); ++index) {
        if (std::ranges::count(records[index].contents, Content::Word) == 0)
            continue;
        Layout named{.shape = layout.shape};
        takeHeader(named, records, index);
        if (!namesAnInput(named.names, model.encoding))
            named.names = named.headerFields;
        if (namesAnInput(named.names, model.encoding) && locateInLayout(named, records, model, true)) {
            layout = std::move(named);
            return true;
        }
    }
    return false;
}

/// Whether a line at the top of a table without names is a row, however few numbers it has.
bool isRowForModel(const SampledRecord& record, const Layout& layout)
{
    if (record.isComment || record.fields.size() != layout.shape.width)
        return false;
    for (std::size_t index = 0; index < record.fields.size(); ++index) {
        const Feature* feature = layout.feature(index);
        if (feature && feature->isCategory() && LevelFinder(feature->levels).find(record.fields[index]))
            return true;
    }
    return std::ranges::count(record.contents, Content::Word) == 0;
}

bool locateByPosition(Layout& layout, Records records, const ModelNeeds& model)
{
    Layout unnamed = layout;
    unnamed.names.assign(layout.shape.width, {});
    for (const bool keepsEmptyColumns : {true, false}) {
        unnamed.keepsEmptyColumns = keepsEmptyColumns;
        if (!locateInLayout(unnamed, records, model, false))
            continue;
        std::size_t first = firstRecordFrom(records, layout.firstRow.line);
        while (first > 0 && isRowForModel(records[first - 1], unnamed))
            unnamed.firstRow = records[--first].position;
        if (layout.headerLine > 0 && unnamed.firstRow.line > layout.headerLine)
            return false;
        layout = {.shape = layout.shape,
                  .names = unnamed.names,
                  .topLine = unnamed.firstRow.line,
                  .firstRow = unnamed.firstRow,
                  .features = unnamed.features,
                  .keepsEmptyColumns = keepsEmptyColumns};
        return true;
    }
    return false;
}

/// Such a table has a header that lacks a column. Blanks or decimal commas must not make up the number.
bool hasHeaderWithOtherSeparator(Records records, const Encoding& encoding)
{
    const auto namesInputs = [&](std::string field) {
        std::ranges::replace_if(field, [](char c) { return c == ';' || c == '|'; }, ',');
        const std::vector<std::string_view> parts = splitAtCommas(field);
        return parts.size() > 1 && std::ranges::any_of(parts, [&](std::string_view part) {
                   return std::ranges::any_of(encoding.inputs, [&](const Feature& input) {
                       return matchKey(cleanLabel(std::string(part))) == matchKey(input.name);
                   });
               });
    };
    return !records.empty() && std::ranges::any_of(records.front().fields, namesInputs);
}

ModelFit locateModel(Layout& layout, Records records, const ModelNeeds& model, bool hasDeclaredNames,
                     std::optional<int> headerLine)
{
    const bool hasNames = hasDeclaredNames || layout.headerLine > 0;
    const Records above = records.first(firstRecordFrom(records, layout.topLine));
    const bool isRepeat =
        layout.headerLine > 0 && std::ranges::count(above, layout.headerFields, &SampledRecord::fields) > 0;
    if (model.encoding.hasHeader && hasNames && !isRepeat && locateInLayout(layout, records, model, true))
        return ModelFit::ByNameOfGuessedHeader;
    if (model.encoding.hasHeader && headerLine != 0 && findNamingLine(layout, records, model, headerLine ? 1 : 200))
        return layout.shape.separator == ' ' ? ModelFit::ByNameBetweenBlanks : ModelFit::ByName;
    if (hasHeaderWithOtherSeparator(records, model.encoding))
        return ModelFit::None;
    if (!hasDeclaredNames && !(headerLine > 0) && locateByPosition(layout, records, model))
        return ModelFit::ByPosition;
    return hasNames && locateInLayout(layout, records, model, true) ? ModelFit::ByPosition : ModelFit::None;
}

} // namespace

ModelFit fitLayoutToModel(Layout& layout, Records records, const ModelNeeds& model, bool hasDeclaredNames,
                          std::optional<int> headerLine)
{
    const ModelFit fit = locateModel(layout, records, model, hasDeclaredNames, headerLine);
    if (fit != ModelFit::None)
        shapeByFeatures(layout, model);
    return fit;
}

} // namespace lehr
