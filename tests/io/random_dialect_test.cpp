#include "core/data/random_sequence.h"
#include "core/io/file_bytes.h"
#include "tests/io/table_text.h"

#include <lehr/error.h>

#include <gtest/gtest.h>

#include <algorithm>
#include <fmt/ranges.h>
#include <limits>

namespace lehr::test {
namespace {

std::string pickText(RandomSequence& random, std::initializer_list<const char*> choices)
{
    return choices.begin()[random.below(choices.size())];
}

/// The first column is whole and complete, and the first row too, so that no table is ambiguous.
Table randomTable(RandomSequence& random)
{
    const std::vector<std::string> labels{"K\u00F6ln", "New York", "a, b", "say \"hi\"", "two\nlines", "x;y|z"};
    const std::size_t rows = 8 + random.below(30);
    Table table;
    for (std::size_t index = 0, count = 2 + random.below(6); index < count; ++index) {
        Column column{.name = pickText(random, {"speed", "Mass (kg)", "T, degC", "\u00B5"}) + std::to_string(index)};
        const std::size_t kind = index == 0 ? 0 : random.below(5);
        column.type = kind == 3 ? ColumnType::Category : kind == 4 ? ColumnType::Time : ColumnType::Number;
        column.labels = kind == 3 ? labels : std::vector<std::string>();
        for (std::size_t row = 0; row < rows; ++row) {
            const auto whole = static_cast<double>(random.below(200'000));
            const std::array choices{whole - 500, (whole - 90'000) / 100, (random.uniform() - 0.5) * 1e-7,
                                     std::fmod(whole, 6), 1.7e9 + whole * 60};
            const bool isMissing = index > 0 && row > 0 && random.below(10) == 0;
            column.values.push_back(isMissing ? std::numeric_limits<double>::quiet_NaN() : choices[kind]);
        }
        table.columns.push_back(std::move(column));
    }
    return table;
}

class RandomWriter {
public:
    explicit RandomWriter(RandomSequence& random)
        : m_random(random)
        , m_separator(pickText(random, {",", ", ", ";", "\t", "|", " ", "   "}))
        , m_lineEnd(pickText(random, {"\n", "\r\n", "\r"}))
        , m_missing(m_separator[0] == ' ' ? "NA" : pickText(random, {"", "NA", "?", "NaN", "#DIV/0!"}))
        , m_usesComma(random.below(2) == 0)
        , m_quotesAll(random.below(4) == 0)
        , m_endsInSeparator(random.below(5) == 0)
    {
    }

    std::string write(const Table& table)
    {
        std::string text = pickText(m_random, {"", "", "\xEF\xBB\xBF"});
        for (std::size_t count = m_random.below(4); count > 0; --count)
            text += pickText(m_random, {"", "# exported: today",
                                        "Oven: kiln 2 of the north hall in the second trial after the long repair",
                                        "\"Rate = 100", "Gain: 2"})
                    + m_lineEnd;
        if (table.hasHeader)
            text += line(table, [](const Column& column) { return column.name; });
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            text += line(table, [&](const Column& column) { return cell(column, column.values[row]); });
            if (m_random.below(25) == 0)
                text += pickText(m_random, {"", "# paused"}) + m_lineEnd;
        }
        return m_random.below(2) == 0 ? text : text.substr(0, text.size() - m_lineEnd.size());
    }

private:
    std::string cell(const Column& column, double value) const
    {
        std::string text = std::isnan(value) ? m_missing : column.text(value);
        if (column.type == ColumnType::Number && m_usesComma)
            std::ranges::replace(text, '.', ',');
        return text;
    }

    std::string quote(const std::string& text) const
    {
        if (!m_quotesAll && text.find_first_of(m_separator.substr(0, 1) + "\"\n") == std::string::npos)
            return text;
        std::string escaped;
        for (const char c : text)
            escaped.append(c == '"' ? 2 : 1, c);
        return '"' + escaped + '"';
    }

    template <typename Field>
    std::string line(const Table& table, Field field) const
    {
        std::vector<std::string> fields;
        fields.reserve(table.columns.size());
        for (const Column& column : table.columns)
            fields.push_back(quote(field(column)));
        return fmt::format("{}{}{}", fmt::join(fields, m_separator), m_endsInSeparator ? m_separator : "", m_lineEnd);
    }

    RandomSequence& m_random;
    std::string m_separator;
    std::string m_lineEnd;
    std::string m_missing;
    bool m_usesComma;
    bool m_quotesAll;
    bool m_endsInSeparator;
};

TEST(RandomDialect, ATableComesBackAsItWasWritten)
{
    for (std::uint64_t seed = 0; seed < 1000; ++seed) {
        RandomSequence random(seed);
        Table table = randomTable(random);
        table.hasHeader = random.below(4) != 0;
        for (std::size_t index = 0; index < table.columns.size() && !table.hasHeader; ++index)
            table.columns[index].name = generatedColumnName(index);
        const std::string text = RandomWriter(random).write(table);
        ASSERT_EQ(tableText(readText(text).table), tableText(table)) << "Seed " << seed << ":\n" << text;
    }
}

TEST(RandomDialect, AMangledFileGivesASoundTableOrAMessage)
{
    const std::string workbook = readFileBytes(ioFile("files/ovens.xlsx"));
    for (std::uint64_t seed = 0; seed < 1000; ++seed) {
        RandomSequence random(seed);
        std::string text = seed % 10 == 0 ? workbook : RandomWriter(random).write(randomTable(random));
        text.resize(seed % 3 == 1 ? 1 + random.below(60) : text.size());
        for (std::size_t count = 1 + random.below(8); count > 0; --count)
            text[random.below(text.size())] = "\"\n\r,; \t#-.:'%0a\xFF"[random.below(17)];
        try {
            const Table table = readText(text).table;
            ASSERT_GT(table.rowCount(), 0) << "Seed " << seed;
            for (const Column& column : table.columns)
                ASSERT_TRUE(column.values.size() == table.rowCount() && !column.name.empty()) << "Seed " << seed;
        } catch (const InputError& error) {
            ASSERT_NE(std::string(error.what()).find("t.csv"), std::string::npos) << error.what();
        }
    }
}

} // namespace
} // namespace lehr::test
