#include "core/io/table/header_search.h"

#include "core/io/table/cell.h"
#include "core/io/table/header_names.h"
#include "core/io/table/record_kinds.h"
#include "core/io/table/units.h"
#include "core/io/table/vocabulary.h"

#include <algorithm>
#include <utility>

namespace lehr {
namespace {

std::size_t filledCount(const std::vector<std::string>& fields)
{
    return fields.size() - std::ranges::count(fields, "");
}

/// Searches upwards from the longest run of proper rows, past any flawed ones.
class HeaderSearch {
public:
    HeaderSearch(std::span<const SampledRecord> records, const RowShape& shape)
        : m_records(records)
        , m_shape(shape)
    {
    }

    std::optional<std::size_t> find() const
    {
        if (m_shape.valueColumnCount == 0)
            return findAboveWords();
        std::optional<std::size_t> found;
        for (std::size_t index = longestRunStart(); index-- > 0;) {
            const bool repeats = found && m_records[index].fields == m_records[*found].fields;
            const bool isWanted = !found || repeats || interruptsRows(*found);
            if (isWanted && !m_records[index].isComment && namesValues(index) && isNearRows(index))
                found = index;
        }
        while (found && *found > 0 && annotates(*found, *found - 1))
            --*found;

        const std::size_t firstRow = findFirstRow(m_records, m_shape);
        const bool isCommented = firstRow > 0 && m_records[firstRow - 1].isComment && namesValues(firstRow - 1);
        if (isCommented && !found)
            return firstRow > 1 && annotates(firstRow - 1, firstRow - 2) ? firstRow - 2 : firstRow - 1;
        return found ? found : findWithNumbersAsNames(firstRow);
    }

private:
    std::size_t longestRunStart() const
    {
        std::size_t best = m_records.size();
        std::size_t bestLength = 0;
        std::size_t start = 0;
        std::size_t length = 0;
        for (std::size_t index = 0; index < m_records.size(); ++index) {
            if (m_records[index].isComment)
                continue;
            start = length == 0 ? index : start;
            length = m_shape.fits(m_records[index]) ? length + 1 : 0;
            if (length > bestLength) {
                best = start;
                bestLength = length;
            }
        }
        return best;
    }

    /// How many of a record's words come again in their own columns, as categories do and names do not.
    std::size_t recurringWords(std::size_t index) const
    {
        const SampledRecord& record = m_records[index];
        const auto below = m_records.subspan(index + 1, std::min<std::size_t>(m_records.size() - index - 1, 200));
        std::size_t count = 0;
        for (std::size_t column = 0; column < record.filledWidth; ++column) {
            const auto hasSameWord = [&](const SampledRecord& row) {
                return column < row.filledWidth && row.fields[column] == record.fields[column]
                       && row.fields != record.fields && m_shape.fits(row);
            };
            count += record.contents[column] == Content::Word && std::ranges::any_of(below, hasSameWord) ? 1 : 0;
        }
        return count;
    }

    bool spansTable(const std::vector<std::string>& names, bool isComment) const
    {
        if (m_shape.separator == ' ' || isComment || m_shape.width == 1)
            return names.size() >= m_shape.filledWidth && filledCount(names) <= m_shape.width;
        const bool isTitle = filledCount(names) == 1 && !names.front().empty() && m_shape.filledWidth > 1;
        return !isTitle && names.size() * 2 >= m_shape.filledWidth
               && filledCount(names) * 2 >= m_shape.valueColumnCount;
    }

    /// Whether a record has words above most of the columns that hold values.
    bool namesValues(std::size_t index) const
    {
        const SampledRecord& record = m_records[index];
        const bool isIntroduced = m_shape.separator == ' ' && record.fields.size() > m_shape.width; // "Data: y x"
        if (m_shape.fits(record) || (isSetting(record) && !isIntroduced))
            return false;
        const std::vector<std::string> names = alignNames(record, m_records.subspan(index + 1), m_shape);
        std::size_t words = 0;
        std::size_t values = 0;
        for (std::size_t column = 0; column < names.size(); ++column) {
            if (m_shape.isValueColumn(column) && !meansNoNumber(names[column]) && !isRuler(names[column]))
                ++(parseCell(names[column], {}).isValue() ? values : words);
        }
        return words > values && spansTable(names, record.isComment) && (words > 1 || recurringWords(index) == 0);
    }

    /// Units or a rule may come between a header and its rows, but not a page of settings.
    bool isNearRows(std::size_t index) const
    {
        constexpr int mostLinesBetween = 3;
        int between = 0;
        for (const SampledRecord& record : m_records.subspan(index + 1)) {
            if (m_shape.fits(record) || isMistypedRow(record, m_shape))
                break;
            const bool isIncompleteRow =
                record.fields.size() == m_shape.width
                && std::cmp_greater_equal(std::ranges::count(record.contents, Content::Nothing),
                                          m_shape.valueColumnCount);
            if (!record.isComment && !isIncompleteRow && ++between > mostLinesBetween)
                return false;
        }
        return true;
    }

    bool interruptsRows(std::size_t index) const
    {
        return index > 0 && m_records[index - 1].nextPosition.line == m_records[index].position.line
               && m_shape.fits(m_records[index - 1]) && !isSetting(m_records[index - 1]);
    }

    /// Whether the lower of two lines of words only adds to the upper, as units do.
    bool annotates(std::size_t lower, std::size_t upper) const
    {
        const SampledRecord& record = m_records[lower];
        const SampledRecord& above = m_records[upper];
        if (above.isComment != record.isComment || above.nextPosition.line != record.position.line
            || !namesValues(upper))
            return false;
        const std::size_t filled = filledCount(record.fields);
        const std::size_t units = std::ranges::count_if(record.fields, isUnit);
        return units * 2 > filled || (filled < filledCount(above.fields) && above.filledWidth <= m_shape.width);
    }

    std::optional<std::size_t> findWithNumbersAsNames(std::size_t firstRow) const
    {
        if (firstRow + 1 < m_records.size() && countsUp(m_records[firstRow]) && !countsUp(m_records[firstRow + 1]))
            return firstRow;
        const auto below = m_records.subspan(firstRow + 1);
        if (headsSpectra(m_records[firstRow], below) || numbersFewColumns(m_records[firstRow], below))
            return firstRow;
        if (firstRow == 0 || m_records[firstRow - 1].isComment)
            return std::nullopt;
        const SampledRecord& above = m_records[firstRow - 1];
        if (above.filledWidth == m_shape.filledWidth && labelsAnAxis(above))
            return firstRow - 1;
        return std::nullopt;
    }

    std::optional<std::size_t> findAboveWords() const
    {
        for (std::size_t index = 0; index < m_records.size(); ++index) {
            const SampledRecord& record = m_records[index];
            if (!m_shape.fits(record) || !spansTable(record.fields, false))
                continue;
            const std::size_t words = std::ranges::count(record.contents, Content::Word);
            return recurringWords(index) * 2 > words ? std::nullopt : std::optional(index);
        }
        return std::nullopt;
    }

    std::span<const SampledRecord> m_records;
    const RowShape& m_shape;
};

} // namespace

std::optional<std::size_t> findHeader(std::span<const SampledRecord> records, const RowShape& shape)
{
    return HeaderSearch(records, shape).find();
}

std::size_t findFirstRow(std::span<const SampledRecord> records, const RowShape& shape)
{
    const auto first = std::ranges::find_if(
        records, [&](const SampledRecord& record) { return shape.fits(record) || isMistypedRow(record, shape); });
    return first == records.end() ? 0 : first - records.begin();
}

} // namespace lehr
