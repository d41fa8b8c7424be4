// Tables of several megabytes, which threads read in pieces.
#include "core/data/random_sequence.h"
#include "tests/io/table_text.h"

#include <gmock/gmock.h>

namespace lehr::test {
namespace {

using testing::HasSubstr;

constexpr std::size_t manyRows = 60'000;

TEST(LargeTable, KeepsEveryDigitLabelAndLineNumber)
{
    RandomSequence random(1);
    const std::array<std::string, 4> labels{"ash", "lead", "soda, lime", "late"};
    std::vector<double> numbers;
    std::vector<std::string> names;
    std::string text = "glass,x,code\n";
    for (std::size_t row = 0; row < manyRows; ++row) {
        numbers.push_back((random.uniform() - 0.5) * std::pow(10, random.below(20) - 8.0));
        names.push_back(labels[row > 50'000 ? (row + 3) % 4 : random.below(3)]);
        text += row == 40'000 ? "# A pause\n" : "";
        text += fmt::format("\"{}\",{},{:<20}\n", names.back(), numbers.back(), row == 59'000 ? "oops" : "007");
    }
    const Table table = readText(text + "Total,1,2\n").table;

    ASSERT_EQ(table.rowCount(), manyRows);
    EXPECT_TRUE(table.columns[1].values == numbers);
    for (std::size_t row = 0; row < manyRows; ++row)
        ASSERT_EQ(table.columns[0].text(table.columns[0].values[row]), names[row]) << row;
    EXPECT_EQ(table.columns[2].text(7), "007");
    EXPECT_THAT(warningsText(table), HasSubstr("of comment (line 40002)"));
    EXPECT_THAT(warningsText(table), HasSubstr("line 59003"));
    EXPECT_THAT(warningsText(table), HasSubstr("of totals (line 60003)"));
}

TEST(LargeTable, ReadsLinesOfNumbersOfAnyLength)
{
    RandomSequence random(2);
    std::array<std::vector<double>, 3> columns;
    std::string text = "a,b,c\r\n";
    for (std::size_t cell = 0; cell < 3 * manyRows; ++cell) {
        const double any = (random.uniform() - 0.5) * std::pow(10, random.below(40) - 20.0);
        const std::string number = fmt::format("{:.{}g}", any, random.below(4) == 0 ? 1 + random.below(17) : 17);
        columns[cell % 3].push_back(std::stod(number));
        text += number + (cell % 3 == 2 ? "\r\n" : ",");
    }
    const Table table = readText(text).table;
    ASSERT_EQ(table.columns.size(), 3);
    for (std::size_t column = 0; column < 3; ++column)
        EXPECT_TRUE(table.columns[column].values == columns[column]) << column;
}

TEST(LargeTable, TakesNoRowFromInsideAQuotedField)
{
    std::string text = "x,note\n";
    for (std::size_t row = 0; row < manyRows; ++row)
        text += fmt::format("{},\"first\n-1,second\n-2,third\n-3,fourth\n-4,fifth\"\n", row);
    const Table table = readText(text).table;
    ASSERT_EQ(table.rowCount(), manyRows);
    EXPECT_EQ(std::ranges::min(table.columns[0].values), 0);
}

TEST(LargeTable, EndsWhereAnotherBegins)
{
    std::string text = "x,y\n";
    for (std::size_t row = 0; row < 3 * manyRows; ++row)
        text += fmt::format("{}{}.5,0.1234567890123\n", row == 2 * manyRows ? "\nother,names\n" : "", row);
    const Table table = readText(text).table;
    EXPECT_EQ(table.rowCount(), 2 * manyRows);
    EXPECT_THAT(warningsText(table), HasSubstr("Skipped 60001 lines of what seems to be another table"));
}

} // namespace
} // namespace lehr::test
