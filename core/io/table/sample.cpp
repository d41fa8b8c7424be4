#include "core/io/table/sample.h"

#include "core/data/text.h"
#include "core/io/table/cell.h"
#include "core/io/table/vocabulary.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace lehr {
namespace {

/// A word that still holds a separator, and was not quoted, suggests that the line was cut at the wrong one.
double wordQuality(const std::string& word, std::string_view line)
{
    const bool isPlain = word.find_first_of(";\t|, ") == std::string::npos;
    if (isPlain
        || (line.size() > word.size() + 3
            && line.substr(0, 1000).find('"' + word.substr(0, word.find('"')) + '"') != std::string_view::npos))
        return 0.5;
    if (word.find_first_of(";\t|") != std::string_view::npos)
        return 0.1;
    if (word.find(',') != std::string_view::npos)
        return 0.25;

    return (isDigit(word.front()) && isDigit(word.back())) || word.find("  ") != std::string_view::npos
                   || word.find(" \"") != std::string_view::npos
               ? 0.15
               : 0.4;
}

double recordQuality(const SampledRecord& record, char separator)
{
    double sum = 0;
    int count = 0;
    bool hasWords = false;
    for (std::size_t index = 0; index < record.fields.size(); ++index) {
        const bool isWord = record.contents[index] == Content::Word;
        hasWords |= isWord;
        count += record.fields[index].empty() ? 0 : 1;
        sum += record.fields[index].empty() ? 0 : isWord ? wordQuality(record.fields[index], record.raw) : 1;
    }
    // Any line is one field, and any sentence has blanks, so these two readings must be clearly better to win.
    double trust = 1;
    if (record.fields.size() == 1)
        trust = hasWords ? 0.5 : 0.9;
    else if (separator == ' ')
        trust = hasWords ? 0.75 : 0.99;
    return std::pow(trust * sum / std::max(count, 1), 3); // Cubed, so that a few clean rows outweigh a long preamble.
}

SampledRecord sampleRecord(const TableText& source, const RecordCursor& cursor, char separator, bool allowComments,
                           std::optional<char> decimal)
{
    SampledRecord record{cursor.position(), cursor.nextPosition(), cursor.raw().substr(0, maximumFieldBytes)};
    for (const std::string_view field : cursor.fields())
        record.fields.emplace_back(field.substr(0, maximumFieldBytes));
    record.filledWidth = cursor.filledWidth();
    const std::string_view first = cursor.fields().front();
    const std::size_t mark = allowComments && !trimmed(cursor.raw()).starts_with('"') ? commentMarkLength(first) : 0;
    record.isComment = mark > 0;
    if (mark == first.size() && separator == ' ' && record.isComment) {
        record.fields.erase(record.fields.begin());
        --record.filledWidth;
    } else if (mark < first.size() && (!first.starts_with('%') || separator == ' ')) { // "#" and "% fat" are names.
        record.fields.front() = trimmed(first.substr(mark));
    }
    std::vector<Cell> cells;
    source.parse(cursor, decimal, cells);
    for (std::size_t index = 0; index < record.fields.size(); ++index) {
        const std::string& field = record.fields[index];
        const bool isValue = (record.isComment ? parseCell(field, decimal) : cells[index]).isValue();
        record.contents.push_back(isValue ? Content::Value : meansNoNumber(field) ? Content::Nothing : Content::Word);
    }
    record.quality = record.isComment ? 0 : recordQuality(record, separator);
    return record;
}

/// Short lines that start with a word may be settings, and have less say.
double vote(const SampledRecord& record)
{
    return record.filledWidth > 0 && record.filledWidth <= 3 && record.contents.front() == Content::Word
               ? record.quality / 5
               : record.quality;
}

/// A few numbers and a word that is as common as they are: "2", "4", "more".
bool holdsCodes(std::span<const SampledRecord> records, std::size_t width, std::size_t column)
{
    constexpr std::size_t fewCodes = 10;
    std::set<std::string_view> values;
    std::map<std::string_view, std::size_t> words;
    for (const SampledRecord& record : records) {
        if (record.isComment || record.fields.size() != width)
            continue;
        if (record.contents[column] == Content::Word)
            ++words[record.fields[column]];
        else if (values.insert(record.fields[column]); values.size() > fewCodes)
            return false;
    }
    return std::ranges::any_of(words,
                               [&](const auto& word) { return word.second > 3 && word.second * 20 > records.size(); });
}

} // namespace

bool RowShape::fits(const SampledRecord& record) const
{
    if (record.isComment || record.fields.size() < filledWidth || record.filledWidth > width)
        return false;
    bool hasValue = valueColumnCount == 0;
    for (std::size_t index = 0; index < record.filledWidth; ++index) {
        if (holdsValues[index] && record.contents[index] == Content::Word)
            return false;
        hasValue |= holdsValues[index] && record.contents[index] == Content::Value;
    }
    return hasValue;
}

std::vector<SampledRecord> sampleRecords(const TableText& source, char separator, TextPosition start,
                                         std::optional<char> decimal)
{
    constexpr std::size_t mostRecords = 3000;
    constexpr std::size_t mostFields = 100'000;
    std::vector<SampledRecord> records;
    for (const bool allowComments : {true, false}) {
        records.clear();
        std::size_t fieldCount = 0;
        for (RecordCursor cursor(source.text, separator, start);
             records.size() < mostRecords && fieldCount < mostFields && cursor.next();) {
            if (cursor.filledWidth() == 0)
                continue;
            records.push_back(sampleRecord(source, cursor, separator, allowComments, decimal));
            fieldCount += std::max(cursor.fields().size(), cursor.raw().size() / 100);
        }
        // Where only a header is left, the marks belong to the rows: "#1", "#ff8800".
        const auto isPlain = [](const SampledRecord& record) { return !record.isComment; };
        if (records.empty() || isPlain(records.back()) || std::ranges::count_if(records, isPlain) != 1)
            break;
    }
    return records;
}

RowShape findRowShape(std::span<const SampledRecord> records, char separator, std::size_t declaredWidth)
{
    std::map<std::size_t, double> widthVotes;
    for (const SampledRecord& record : records) {
        if (!record.isComment)
            widthVotes[record.fields.size()] += vote(record);
    }
    if (declaredWidth > 0)
        widthVotes = {{declaredWidth, 1}};
    RowShape shape{.separator = separator};
    if (widthVotes.empty())
        return shape;
    // From the widest, which wins a tie.
    shape.width = std::max_element(widthVotes.rbegin(), widthVotes.rend(), [](const auto& a, const auto& b) {
                      return a.second < b.second;
                  })->first;

    std::vector<double> balance(shape.width);
    for (const SampledRecord& record : records) {
        if (record.isComment || record.fields.size() != shape.width)
            continue;
        shape.filledWidth = std::max(shape.filledWidth, record.filledWidth);
        for (std::size_t index = 0; index < shape.width; ++index) {
            if (record.contents[index] != Content::Nothing)
                balance[index] += record.contents[index] == Content::Value ? vote(record) : -vote(record);
        }
    }
    for (std::size_t index = 0; index < shape.width; ++index)
        shape.holdsValues.push_back(balance[index] > 0 && !holdsCodes(records, shape.width, index));
    shape.valueColumnCount = std::ranges::count(shape.holdsValues, true);
    return shape;
}

} // namespace lehr
