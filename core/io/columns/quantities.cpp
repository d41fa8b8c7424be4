#include "core/io/columns/quantities.h"

#include "core/expr/from_chars.h"
#include "core/io/table/units.h"
#include "core/io/table/vocabulary.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <functional>
#include <map>
#include <set>

namespace lehr {
namespace {

using WordUses = std::vector<ColumnCells::WordUse>;

/// So that 2.2k is 2200 exactly.
Cell scaledCell(Cell number, double factor)
{
    if (factor != 1) {
        const std::string text = fmt::format("{:.15g}", number.value * factor);
        fromChars(text.data(), text.data() + text.size(), number.value);
    }
    return std::isfinite(number.value * factor) ? number : Cell{};
}

/// `numbers` has one for each word: a Word for those that stay.
void replaceWords(ColumnCells& cells, const WordUses& words, const std::vector<Cell>& numbers)
{
    for (std::size_t row = 0; row < cells.values.size(); ++row) {
        if (cells.kinds[row] != CellKind::Word)
            continue;
        if (const auto word = static_cast<std::size_t>(cells.values[row]); numbers[word].isValue())
            cells.replace(row, numbers[word], words[word].text);
    }
}

/// Finds the one reading that fits nearly all of a column.
class QuantityReader {
public:
    explicit QuantityReader(const ColumnReading& reading)
        : m_reading(reading)
        , m_words(reading.cells.wordUses())
        , m_plainRows(reading.cells.numberCount())
    {
        for (const ColumnCells::WordUse& word : m_words) {
            const auto& quantity = m_quantities.emplace_back(splitQuantity(word.text, reading.options.decimal));
            m_wordRows += meansNoNumber(word.text) || reading.isNamedMissing(word.text) ? 0 : word.rows;
            if (quantity && !quantity->suffix.empty()) {
                m_suffixRows[quantity->suffix] += word.rows;
                m_seemsMeasured |= quantity->isSpaced || quantity->number.kind != CellKind::Unmarked;
            }
        }
        m_seemsMeasured |= m_words.size() + reading.cells.spellings.size() > 10;
    }

    void read()
    {
        if (!readDurations() && !readPrefixes() && !readUnits())
            convert(
                [](const Quantity& quantity) { return quantity.suffix.empty() ? std::optional(1.0) : std::nullopt; });
    }

private:
    /// Takes them only if that leaves few words: of "1A, 1B, 2A, 2B", half are amperes.
    bool take(const std::vector<Cell>& numbers)
    {
        std::size_t rows = 0;
        for (std::size_t word = 0; word < numbers.size(); ++word)
            rows += numbers[word].isValue() ? m_words[word].rows : 0;
        const std::size_t left = m_wordRows - std::min(rows, m_wordRows);
        if (rows == 0 || (m_seemsMeasured ? left > rows + m_plainRows : left > 0))
            return false;
        replaceWords(m_reading.cells, m_words, numbers);
        return true;
    }

    bool convert(const std::function<std::optional<double>(const Quantity&)>& factorOf)
    {
        std::vector<Cell> numbers(m_words.size());
        for (std::size_t word = 0; word < numbers.size(); ++word) {
            const std::optional<Quantity>& quantity = m_quantities[word];
            if (const auto factor = !quantity ? std::nullopt : quantity->suffix.empty() ? 1 : factorOf(*quantity))
                numbers[word] = scaledCell(quantity->number, *factor);
        }
        return take(numbers);
    }

    bool readDurations()
    {
        std::vector<Cell> numbers(m_words.size());
        std::map<std::string_view, int> forms;
        for (std::size_t word = 0; word < numbers.size(); ++word) {
            if (const auto seconds = secondsOfDuration(m_words[word].text)) {
                numbers[word] = {CellKind::Unmarked, *seconds};
                ++forms[m_quantities[word] ? m_quantities[word]->suffix : m_words[word].text];
            }
        }
        if (forms.size() < 2 || m_plainRows > m_wordRows || !take(numbers))
            return false;
        m_reading.column.notation.unit = "s";
        m_reading.warn("unit", fmt::format("The durations in {} were read as seconds.", m_reading.name()));
        return true;
    }

    /// Alone, "m" may be metres and "K" kelvin, and "3M, 6M" or "4G, 5G" are labels.
    bool readPrefixes()
    {
        std::vector<std::string_view> prefixes;
        for (const auto& [suffix, rows] : m_suffixRows) {
            if (prefixFactor(suffix))
                prefixes.push_back(suffix);
        }
        const bool isClear = prefixes.size() > 1 || m_suffixRows.contains("k")
                             || (!prefixes.empty() && !isUnit(prefixes.front()) && m_plainRows > 0 && m_seemsMeasured);
        if (!isClear || !convert([](const Quantity& quantity) { return prefixFactor(quantity.suffix); }))
            return false;
        m_reading.column.notation.hasPrefixes = true;
        m_reading.warn("unit", fmt::format("In {}, the prefix {} was read as a factor of {}{}.", m_reading.name(),
                                           inQuotes(prefixes.front()), *prefixFactor(prefixes.front()),
                                           prefixes.size() > 1 ? ", and the others likewise" : ""));
        return true;
    }

    bool readUnits()
    {
        if (m_suffixRows.empty())
            return false;
        const auto rowsOf = [](const auto& entry) { return entry.second; };
        const auto [commonest, rows] = *std::ranges::max_element(m_suffixRows, {}, rowsOf);
        const UnitSize size = sizeOfUnit(commonest);
        const auto sharesBase = [&](std::string_view suffix) { return sizeOfUnit(suffix).base == size.base; };
        const bool hasOneForm =
            std::ranges::count_if(m_suffixRows, [&](const auto& entry) { return sharesBase(entry.first); }) == 1;

        // "12 pieces" has a unit that no list holds.
        const bool isOwnUnit = m_words.size() > 10 && m_suffixRows.size() == 1 && m_quantities.front()
                               && m_quantities.front()->isSpaced && std::ranges::none_of(commonest, isDigit);
        // Among plain numbers, "4.2S" is a slip, and "900 mA" or "1K" leaves their unit open.
        const bool suitsPlain =
            m_plainRows == 0 || !hasOneForm
            || (m_seemsMeasured && (rows > 2 || rows >= m_plainRows)
                && (areStrays(m_plainRows, rows) || (size.factor == 1 && !prefixFactor(commonest))));
        const auto factorOf = [&](const Quantity& quantity) {
            return sharesBase(quantity.suffix) ? std::optional(hasOneForm ? 1 : sizeOfUnit(quantity.suffix).factor)
                                               : std::nullopt;
        };
        if (!(isUnit(commonest) || isOwnUnit) || !suitsPlain || !convert(factorOf))
            return false;
        const std::string& unit = m_reading.column.notation.unit = hasOneForm ? std::string(commonest) : size.base;
        m_reading.warn(
            "unit", hasOneForm
                        ? fmt::format("The unit {} was taken off the numbers in {}.", inQuotes(unit), m_reading.name())
                        : fmt::format("The numbers in {} were converted to {}.", m_reading.name(), inQuotes(unit)));
        return true;
    }

    const ColumnReading& m_reading;
    WordUses m_words;
    std::vector<std::optional<Quantity>> m_quantities;
    std::map<std::string_view, std::size_t> m_suffixRows;
    std::size_t m_plainRows;
    std::size_t m_wordRows = 0;
    bool m_seemsMeasured = false; // Rather than a few codes, such as "1, 2, 2A".
};

/// One word in the unit of the training table, or a Word.
Cell inTrainedUnit(std::string_view word, const std::optional<Quantity>& quantity, const Feature& feature)
{
    const Notation& known = feature.notation;
    if (quantity && (quantity->suffix.empty() || quantity->suffix == known.unit))
        return quantity->number;
    const UnitSize trained = sizeOfUnit(known.unit);
    if (const auto seconds = trained.base == "s" || feature.isTime ? secondsOfDuration(word) : std::nullopt)
        return scaledCell({CellKind::Unmarked, *seconds}, 1 / trained.factor);
    if (!quantity)
        return {};
    if (const UnitSize size = sizeOfUnit(quantity->suffix); size.base == trained.base)
        return scaledCell(quantity->number, size.factor / trained.factor);
    if (const auto factor = prefixFactor(quantity->suffix); factor && (known.hasPrefixes || !isUnit(quantity->suffix)))
        return scaledCell(quantity->number, *factor / trained.factor);

    // The training table named no unit. A number near its range is taken to be in the same one.
    const double span = feature.maximum - feature.minimum;
    const double value = quantity->number.value;
    const bool isNear = value >= feature.minimum - span && value <= feature.maximum + span;
    return known.unit.empty() && quantity->isSpaced && isUnit(quantity->suffix) && isNear ? quantity->number : Cell{};
}

void readQuantitiesForModel(const ColumnReading& reading)
{
    const WordUses words = reading.cells.wordUses();
    const std::string& unit = reading.known()->unit;
    std::vector<Cell> numbers;
    bool hasDoubted = false;
    std::set<std::string_view> suffixes;
    for (const ColumnCells::WordUse& word : words) {
        const std::optional<Quantity> quantity = splitQuantity(word.text, reading.options.decimal);
        const bool isMissing = reading.isNamedMissing(word.text);
        numbers.push_back(isMissing ? Cell{} : inTrainedUnit(word.text, quantity, *reading.feature));
        if (numbers.back().isValue() && unit.empty() && quantity && quantity->isSpaced && isUnit(quantity->suffix))
            suffixes.insert(quantity->suffix);
        if (!isMissing && !numbers.back().isValue() && quantity && isUnit(quantity->suffix)
            && (quantity->isSpaced || !unit.empty()) && !std::exchange(hasDoubted, true)) {
            reading.doubt(fmt::format("In {}, {} is in {}, and the model learnt from numbers {}. Convert the column.",
                                      reading.name(), reading.quote(word.text, word.firstRow),
                                      inQuotes(quantity->suffix),
                                      unit.empty() ? "of another size, without a unit" : "in " + inQuotes(unit)));
        }
    }
    if (suffixes.size() > 1) {
        reading.doubt(fmt::format("In {}, some numbers are in {} and some in {}, and the model learnt from numbers "
                                  "without a unit. Convert the column.",
                                  reading.name(), inQuotes(*suffixes.begin()), inQuotes(*suffixes.rbegin())));
    } else if (!suffixes.empty()) {
        reading.warn("unit",
                     fmt::format("The unit {} was taken off the numbers in {}. The model's training table named none.",
                                 inQuotes(*suffixes.begin()), reading.name()));
    }
    replaceWords(reading.cells, words, numbers);
}

} // namespace

std::optional<Quantity> splitQuantity(std::string_view word, std::optional<char> decimal)
{
    if (word.empty() || word.substr(0, 1).find_first_of("0123456789+-.,$\u2212") != 0)
        return std::nullopt;
    for (const std::string_view mark : {" #", " !", " //"})
        word = word.substr(0, word.find(mark));
    const std::size_t start = std::min(word.find_first_of("0123456789"), word.size());
    std::size_t end = std::min(word.find_first_not_of("0123456789., ", start), word.size());
    if (word.substr(end).find_first_of("eE") == 0 && word.substr(end + 1).find_first_of("0123456789+-") == 0)
        end = std::min(word.find_first_not_of("0123456789 ", end + 2), word.size());
    const Cell number = parseNumber(trimmed(word.substr(0, end)), decimal);
    if (!number.isValue() || word.substr(end).starts_with('-')) // A range, such as 4-20.
        return std::nullopt;
    std::string_view suffix = trimmed(word.substr(end));
    const std::size_t hardSpace = suffix.starts_with("\u00A0") ? 2 : suffix.starts_with("\u202F") ? 3 : 0;
    return Quantity{number, suffix.substr(hardSpace), word[end - 1] == ' ' || hardSpace > 0};
}

void noteDeclaredUnit(const ColumnReading& reading, std::string_view unitsField)
{
    if (reading.column.type != ColumnType::Number)
        return;
    const std::string_view name = reading.column.name;
    const std::size_t bracket = name.find_last_of("([");
    const bool isInName = unitsField.empty() && bracket != std::string_view::npos;
    const std::string_view unit = bareUnit(isInName ? name.substr(bracket) : unitsField);
    const Notation* known = reading.known();
    if (known && !known->unit.empty() && !unit.empty() && unit != known->unit && !isInName) {
        reading.doubt(fmt::format(
            "The line of units gives {} for {}, and the model learnt from numbers in {}. Convert the column.",
            inQuotes(unit), reading.name(), inQuotes(known->unit)));
    }
    if (known && known->unit == "%" && reading.cells.hasPercentages) {
        reading.doubt(fmt::format(
            "In {}, 5% would be read as 0.05, and the model's training table wrote it as 5. Remove the percent signs.",
            reading.name()));
    }
    if (reading.column.notation.unit.empty() && !reading.column.notation.hasPrefixes && !reading.cells.hasPercentages)
        reading.column.notation.unit = unit;
}

void readQuantities(const ColumnReading& reading)
{
    if (reading.cells.count(CellKind::Word) == 0)
        return;
    if (reading.known())
        readQuantitiesForModel(reading);
    else if (reading.cells.timeCount() == 0)
        QuantityReader(reading).read();
}

} // namespace lehr
