#include "core/data/column_renames.h"
#include "core/data/exclusions.h"
#include "core/data/row_condition.h"
#include "tests/support/errors.h"

#include <gmock/gmock.h>

namespace lehr::test {
namespace {

Table ovenLog()
{
    return {"ovens",
            {{"speed", ColumnType::Number, {10, 20, NAN, 40}},
             {"oven no", ColumnType::Category, {0, 1, 1, NAN}, {"A-1", "b"}},
             {"day", ColumnType::Time, {0, 86400, 1709251200, 1709289000}}}};
}

std::string numbersWhere(std::string_view condition)
{
    RowList rows;
    for (std::uint32_t row = 0; const bool holds : rowsWhere(ovenLog(), condition, UnknownText::Refuse)) {
        if (holds)
            rows.push_back(row);
        ++row;
    }
    return rowNumbersText(rows);
}

TEST(RowCondition, ComparesNumbersTextAndTimes)
{
    for (const auto& [condition, rows] :
         std::map<std::string, std::string>{{"", "1-4"},
                                            {"speed > 10", "2,4"},
                                            {"Speed > 10 and `Oven No` == 'b'", "2"},
                                            {"speed != 20", "1,3-4"},
                                            {"not speed > 10", "1,3"},
                                            {"`oven no` == 'B'", "2-3"},
                                            {"\"A-1\" != `oven no`", "2-4"},
                                            {"`oven no` == ''", "4"},
                                            {"speed < 15 or speed > 30 and `oven no` == 'b'", "1"},
                                            {"(speed < 15) | (speed > 30)", "1,4"},
                                            {"speed > 5 && !(speed == 20)", "1,4"},
                                            {"day >= '2024-03-01'", "3-4"},
                                            {"day == '2024-03-01 10:30'", "4"}})
        EXPECT_EQ(numbersWhere(condition), rows) << condition;
}

TEST(RowCondition, ComparesTwoColumnsOfText)
{
    const Table table{"kinds",
                      {{"kind", ColumnType::Category, {0, 1, 2, NAN, NAN}, {"a", "b", "c"}},
                       {"Kind", ColumnType::Category, {1, 0, 2, 1, NAN}, {"B", "a", "d"}}}};
    EXPECT_THAT(rowsWhere(table, "kind != Kind", UnknownText::Refuse),
                testing::ElementsAre(false, false, true, true, false));
}

TEST(RowCondition, NamesItsFaults)
{
    for (const auto& [condition, cause] : std::map<std::string, std::string>{{"sped > 1", "Did you mean speed?"},
                                                                             {"`oven no` == 1", "holds text"},
                                                                             {"`oven no` < 'b'", "holds text"},
                                                                             {"`oven no` == 'A-2'", "No row has this"},
                                                                             {"speed == 'fast'", "holds numbers"},
                                                                             {"day > '2024-02-30'", "Write a time as"},
                                                                             {"'speed' > 1", "between backticks"},
                                                                             {"`oven no` == 'b", "no closing quote"}})
        EXPECT_THAT(refusalOf([text = condition] { return numbersWhere(text); }), testing::HasSubstr(cause))
            << condition;
}

TEST(Exclusions, AreReadInAnyOrderAndWrittenShort)
{
    EXPECT_EQ(rowNumbersText(parseRowNumbers("9, 3-5,4,1 ,6", 9)), "1,3-6,9");
    for (const char* text : {"0", "3-2", "a", "1,,2", "10", "1-4000000000"})
        EXPECT_THROW(std::ignore = parseRowNumbers(text, 9), InputError) << text;
}

TEST(Exclusions, FollowTheirRowsThroughASortAndDropAChangedOne)
{
    Table later = ovenLog();
    for (Column& column : later.columns)
        std::ranges::reverse(column.values);
    later.columns[0].values[2] = 21;
    EXPECT_EQ(followRows({0, 1, 2}, ovenLog(), later), (RowList{1, 3}));
}

TEST(ColumnRenames, MaySwapNamesButNotRepeatOne)
{
    Table table = ovenLog();
    ColumnRenames({"speed=day", "day=speed"}).apply(table);
    EXPECT_EQ(table.columns[2].name, "speed");
    EXPECT_THROW(ColumnRenames({"speed=day"}).apply(table), InputError);
    EXPECT_THROW(ColumnRenames({"pace=rate"}).apply(table), InputError);
}

} // namespace
} // namespace lehr::test
