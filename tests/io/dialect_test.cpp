#include "tests/io/table_text.h"

#include <gmock/gmock.h>

namespace lehr::test {
namespace {

struct Dialect {
    const char* text;
    const char* table;
    const char* warning = ""; // A part of it. Empty: there must be none.
    ReadingOptions options = {};
};

void expectReadings(std::initializer_list<Dialect> dialects)
{
    for (const Dialect& dialect : dialects) {
        SCOPED_TRACE(dialect.text);
        Table table;
        EXPECT_NO_THROW(table = readText(dialect.text, dialect.options).table);
        EXPECT_EQ(tableText(table), dialect.table);
        if (*dialect.warning)
            EXPECT_THAT(warningsText(table), testing::HasSubstr(dialect.warning));
        else
            EXPECT_EQ(warningsText(table), "");
    }
}

constexpr const char* xy = "x=1 3; y=2.5 4";
constexpr const char* unnamed = "column1=1 3; column2=2.5 4";

// clang-format off
TEST(Dialect, SeparatorsAndLineEnds)
{
    expectReadings({
        {"x,y\n1,2.5\n3,4", xy},
        {"x;y\r\n1;2,5\r\n3;4\r\n\r\n", xy},
        {"x\ty\r1\t2,5\r3\t4\r", xy},
        {"x|y\r\r\n1|2.5\r\r\n3|4\r\r\n", xy},
        {"  x    y\n  1  2,5\n\t3\t 4 \n", xy},
        {"x, y\n1, 2.5\n3, 4\n", xy},
        {"x,y,\n1,2.5,\n3,4,\n", xy},
        {"x,y\n1,2.5,\n3,4,\n", xy},
        {",x,y\n,1,2.5\n,3,4\n", xy},
        {"x\t\ty\n1\t2.5\n3\t\t4\n", xy},
        {"\xEF\xBB\xBFsep=:\nx:y\n1:2.5\n3:4\n\x1A", xy},
        {"| x | y |\n|---|---|\n| 1 | 2.5 |\n| 3 | 4 |\n", xy, "line 2"},
        {"x\n1,5\n2,25\n", "x=1.5 2.25", "set --separator ','"},
        {"x\nNew York\nLos Angeles\nNew York\n", "x='New York' 'Los Angeles' 'New York'"},
        {"1,2\n3,4\n", "column1=1 3; column2=2 4"},
        {"1,0;2,5\n3,0;4,0\n", unnamed},
        {"tags,y\na;b,1\nc;d,2\n", "tags='a;b' 'c;d'; y=1 2"},
        {"x,y\n1,5\n", "x,y=1.5", "", {.separator = ';'}},
    });
}

TEST(Dialect, Quotes)
{
    expectReadings({
        {"\"x\",\"y\"\n\"1\",\"2,5\"\n\"3\",\"4\"\n", xy},
        {"'x','y'\n'1','2.5'\n'3','4'\n", xy},
        {"x, y\n\"a, b\", \"c\"\n\"d\" ,e\n", "x='a, b' 'd'; y='c' 'e'"},
        {"\"x\n(m)\",y\n1,2.5\n3,4\n", "x (m)=1 3; y=2.5 4"},
        {"\"Trial 7\nx,y\n1,2.5\n3,4\n", xy, "1 line above the header"},
        {"\"Trial 7\n\"x\",\"y\"\n1,2.5\n3,4\n", xy, "1 line above the header"},
        {"x,y\n5\" disk,1\n\"open,2\nshut,3\n", "x='5\" disk' '\"open' 'shut'; y=1 2 3"},
        {"\"a b\" \"y\"\n\"c d\"  1\n\"\" 2\n", "a b='c d' _; y=1 2"},
        {"'=x,y\n'=1+1,1\n'-a,2\n", "=x='=1+1' '-a'; y=1 2"},
    });
}

TEST(Dialect, Headers)
{
    expectReadings({
        {"Trial 7, oven 2, day 3\n\nx,y\n1,2.5\n3,4\n", xy, "2 lines above the header (lines 1 to 2)"},
        {"Trial 7,\nOperator,JS\nRate,100\nx,y\n1,2.5\n3,4\n", xy, "3 lines above"},
        {"Trial 7,\n1,2.5\n3,4\n", unnamed, "1 line above the table"},
        {"Operator,JS\nRate:,1\nGain:,2\nMode:,3\nRange:,4\n1,2.5\n3,4\n", unnamed, "5 lines above the table"},
        {"n,y\na,\nb,\na,\nb,\na,\nb,1\n", "n='a' 'b' 'a' 'b' 'a' 'b'; y=_ _ _ _ _ 1"},
        {"Rate:,100\n1,2.5\n3,4\n", unnamed, "1 line above the table"},
        {"# made today\n# x y\n1 2.5\n3 4\n", xy, "1 line above"},
        {"# made today\n1,2.5\n3,4\n", unnamed, "1 line above"},
        {"x,y\n# gain, offset\n1,2.5\n3,4\n", xy, "1 line of comment (line 2)"},
        {"x,y\ns,mV\n1,2.5\n3,4\n", xy, "units under the header (line 2)"},
        {"x,y\n,[furlong]\n1,2.5\n3,4\n", xy, "units under the header (line 2)"},
        {"x,y\n-,-\n1,2.5\n3,4\n", xy, "units under the header (line 2)"},
        {"x,y\nfurlong,firkin\n1,2.5\n3,4\n", "furlong=1 3; firkin=2.5 4", "above the header (line 1)"},
        {"x,y\nfurlong,firkin\n1,2.5\n3,4\n", xy, "units under the header", {.headerLine = 1}},
        {"Data: x y\n1 2.5\n3 4\n", xy},
        {"Time (s) Level [V]\n1 2.5\n3 4\n", "Time (s)=1 3; Level [V]=2.5 4"},
        {"run time   oven heat\n1 2.5\n3 4\n", "run time=1 3; oven heat=2.5 4"},
        {"\"x\" \"y\"\n\"a\" 1 2.5\n\"b\" 3 4\n", "column1='a' 'b'; x=1 3; y=2.5 4"},
        {",x,x,x_2\n0,1,2,3\n1,4,5,6\n", "column1=0 1; x=1 4; x_3=2 5; x_2=3 6", "\"x_3\""},
        {"#,% fat\n1,2.5\n3,4\n", "#=1 3; % fat=2.5 4"},
        {"nm,400,500\n1,2,3\n4,5,6\n", "nm=1 4; 400=2 5; 500=3 6"},
        {"land,2019,2020\nUK,2,3\nUS,5,6\n", "land='UK' 'US'; 2019=2 5; 2020=3 6"},
        {"0,1,2,3,4\n.5,1,1,1,1\n", "0=0.5; 1=1; 2=1; 3=1; 4=1"},
        {"a,b\nred,up\nred,down\n", "a='red' 'red'; b='up' 'down'"},
        {"red,up\nblue,up\nred,down\n", "column1='red' 'blue' 'red'; column2='up' 'up' 'down'"},
        {"Rate,100\nGain,2\nname,y\ncat,1\ndog,2\ncat,3\n", "name='cat' 'dog' 'cat'; y=1 2 3", "2 lines above"},
        {"x,y\n1,5,2,5\n3,5,4,5\n", "x=1 3; y=5 5; column3=2 4; column4=5 5", "has 2 names, but the rows have 4"},
        {"1,2\n3,4\n", "1=3; 2=4", "", {.headerLine = 1}},
    });
}

TEST(Dialect, LinesAmongTheRows)
{
    expectReadings({
        {"x,y\n1,2.5\n\n,\n3,4\n", xy, "2 lines without content (lines 3 to 4)"},
        {"x,y\n1,2.5\nx,y\n3,4\n", xy, "repeating the header (line 3)"},
        {"x,y\n1,2.5\nx,y\n3,4\n5,6\n", "x=1 3 5; y=2.5 4 6", "repeating the header (line 3)"},
        {"x,y\n1,2.5\nlink,lost\n3,4\n5,6\n", "x=1 3 5; y=2.5 4 6", "of text (line 3)"},
        {"x,y\n1,2.5\nLogger restarted\n3,4\n", xy, "of text (line 3)"},
        {"x y\n1 2.5 # checked\n3 4\n", xy},
        {"x,y\n1,2.5\n3,4\nTotal,6.5\n", xy, "of totals (line 4)"},
        {"n,y\na,1\nb,2\nTotal,3\nMean,1.5\n\nSource: lab\n", "n='a' 'b'; y=1 2", "of totals (lines 4 to 5)"},
        {"n,y\nGood,1\nAverage,2\nGood,3\nAverage,4\n", "n='Good' 'Average' 'Good' 'Average'; y=1 2 3 4"},
        {"n,y\na,1\nb,2\na,3\nb,4\na,5\n,15\n", "n='a' 'b' 'a' 'b' 'a'; y=1 2 3 4 5", "of totals (line 7)"},
        {"x,y\n1,2.5\n3,4\n5", xy, "half written (line 4)"},
        {"x,y\n1,2.5\n7,8,9\n3,4\n", xy, "more than 2 fields (line 3)"},
        {"x y\n1 2.5\n7\n3 4\n", xy, "fewer than 2 fields (line 3)"},
        {"x,y,z\n1,2,3\n4,5\n6,7,8\n", "x=1 4 6; y=2 5 7; z=3 _ 8", "taken as missing (line 3)"},
        {"x,y\n1,2.5\n3,4\n\npeak,area\n7,8\n", xy, "another table (lines 5 to 6)"},
        {"x,y\n1,2.5\n\ns,V\n3,4\n", xy, "of text (line 4)"},
        {"colour,y\n#f00,1\n#0f0,2\n", "colour='#f00' '#0f0'; y=1 2"},
        {"x,y\n#N/A,1\n2,3\n", "x=_ 2; y=1 3"},
    });
}

TEST(Dialect, Numbers)
{
    expectReadings({
        {"x;y\n+1;1.5E0\n\u22122;.5\n3.;1.5D+02\n(4);2.5-\n\uFF15;1e-3\n", "x=1 -2 3 -4 5; y=1.5 0.5 150 -2.5 0.001"},
        {"x;y\n1.234,5;1 234,5\n2.000;1'000\n", "x=1234.5 2000; y=1234.5 1000"},
        {"x\ty\n1,234.5\t12,34,567\n2,000\t$5\n", "x=1234.5 2000; y=1234567 5"},
        {"x,y\n\"1,234\",1\n999,2\n", "x=1234 999; y=1 2", "were read as 1234. For the other reading, set --decimal ','"},
        {"x,y\n\"1,234\",1\n999,2\n", "x=1.234 999; y=1 2", "", {.decimal = ','}},
        {"x;y\n1,234;1\n2,345;2\n", "x=1.234 2.345; y=1 2", "were read as 1.234"},
        {"x;y\n1.234;0,5\n2.345;1,5\n", "x=1234 2345; y=0.5 1.5", "were read as 1234"},
        {"x,y\n1.234,1\n2.345,2\n", "x=1.234 2.345; y=1 2"},
        {"x;y\n1.5;1\n2,5;2\n3.5;3\n", "x=1.5 2.5 3.5; y=1 2 3", "mixes decimal points and commas"},
        {"x;y\n1.234;1\n2,5;2\n3.456;3\n", "x=1.234 2.5 3.456; y=1 2 3", "mixes decimal points and commas"},
        {"x,y\n5%,1\n12.5 %,2\n", "x=0.05 0.125; y=1 2", "5% is 0.05"},
        {"x,y\n1,4.2 V\n2,4.5 V\n", "x=1 2; y=4.2 4.5", "The unit \"V\""},
        {"x,y\n1 s,4.2 V\n2 s,4.5 V\n", "x=1 2; y=4.2 4.5", "The unit \"V\""},
        {"x,y\n1,NA\n2,?\n3,NaN\n4,#DIV/0!\n5,\n6,-\n7,null\n8,1\n", "x=1 2 3 4 5 6 7 8; y=_ _ _ _ _ _ _ 1"},
        {"x,y\n1,inf\n2,1\n3,2\n4,3\n", "x=1 2 3 4; y=_ 1 2 3", "(\"inf\") was taken as missing: line 2"},
        {"n,y\na,ERR\nb,1\na,2\nb,3\n", "n='a' 'b' 'a' 'b'; y=_ 1 2 3", "line 2"},
        {"4.2S,1\n1,2\n2,3\n3,4\n", "column1=_ 1 2 3; column2=1 2 3 4", "line 1"},
        {"x,y\n0.1,0.30000000000000004\n1e308,123456789012345678\n", "x=0.1 1e+308; y=0.30000000000000004 1.2345678901234568e+17"},
    });
}

TEST(Dialect, Times)
{
    expectReadings({
        {"t,y\n2024-02-29T23:59:30.5Z,1\n2024/3/1 01:00+01:00,2\n", "t=[2024-02-29 23:59:30.500] [2024-03-01]; y=1 2"},
        {"t,y\n01/02/2024,1\n13/02/2024 1:05 PM,2\n", "t=[2024-02-01] [2024-02-13 13:05:00]; y=1 2"},
        {"t,y\n01/02/24,1\n01/13/24,2\n", "t=[2024-01-02] [2024-01-13]; y=1 2"},
        {"t,y\n01/02/2024,1\n", "t=[2024-01-02]; y=1", "with the month first. For the other reading, set --date-order day"},
        {"t,y\n01/02/2024,1\n", "t=[2024-02-01]; y=1", "", {.dateOrder = DateOrder::DayFirst}},
        {"t,y\n13/01/2024,1\n01/13/2024,2\n", "t=[2024-01-13] [2024-01-13]; y=1 2", "but \"13/01/2024\" on line 2 has the day first"},
        {"t;y\n1.2.2024;1\n3-Feb-24;2\nMarch 4, 2024;3\n", "t=[2024-02-01] [2024-02-03] [2024-03-04]; y=1 2 3"},
        {"t,y\n0:00,1\n12:30:15 AM,2\n01:30.5,3\n", "t=[00:00:00] [00:30:15] [00:01:30.500]; y=1 2 3"},
        {"v,y\n1.2.10,1\n2024-02-30,2\n", "v='1.2.10' '2024-02-30'; y=1 2"},
    });
}

TEST(Dialect, Categories)
{
    expectReadings({
        {"c,y\nRed,1\n red ,2\nred\u00A0,3\nred,4\n", "c='red' 'red' 'red' 'red'; y=1 2 3 4"},
        {"c,y\nK\u00F6ln,1\nKo\u0308ln,2\nK\u00D6LN,3\n", "c='K\u00F6ln' 'K\u00F6ln' 'K\u00F6ln'; y=1 2 3"},
        {"c,y\nNone,1\nNA,2\nNa,3\n", "c='None' _ 'Na'; y=1 2 3"},
        {"c,y\n02,1\n5+,2\n5+,3\n", "c='02' '5+' '5+'; y=1 2 3"},
        {"c,y\n\x1B[32mok\x1B[0m,1\nok,2\n", "c='ok' 'ok'; y=1 2"},
    });
}

TEST(Dialect, Encodings)
{
    expectReadings({
        {"\xB0" "C,y\n1,2\n", "\uFFFDC=1; y=2", "--encoding"},
        {"\x80,y\n1,2\n", "\u20AC=1; y=2", "", {.encoding = "windows-1252"}},
        {"\xEF\xBB\xBF\u00B0,y\n1,2\n", "\u00B0=1; y=2", "", {.encoding = "latin1"}},
    });
    EXPECT_EQ(tableText(readText(std::string("\xFE\xFF\0x\0,\0y\0\n\0" "1\0,\0" "2", 16)).table), "x=1; y=2");
}
// clang-format on

TEST(Dialect, FannFilesAndCountLinesDeclareTheirTargets)
{
    const Table fann = readText("2 1 2\n1\n2 3\n\n4\n5 6\n").table;
    EXPECT_EQ(tableText(fann), "column1=1 4; column2=2 5; column3=3 6");
    EXPECT_EQ(fann.declaredTargets, 2);
    EXPECT_THAT(warningsText(readText("3 1 2\n1\n2 3\n").table), testing::HasSubstr("promises 3 rows"));
    EXPECT_EQ(readText("2 3 3\n1 2 3\n4 5 6\n").table.rowCount(), 3);

    const Table counted = readText("# 2,1\n1,2,3\n4,5,6\n").table;
    EXPECT_EQ(tableText(counted), tableText(fann));
    EXPECT_EQ(counted.declaredTargets, 2);
}

TEST(Dialect, ALongPreambleDoesNotOutvoteAShortTable)
{
    std::string text;
    for (int line = 0; line < 60; ++line)
        text += fmt::format("Setting {0}: {0} units\nGain {0},{0}\n", line);
    text += "a,b,c\n";
    for (int row = 0; row < 12; ++row)
        text += "1,2,3\n";
    const Reading reading = readText(text);
    EXPECT_EQ(reading.used.headerLine, 121);
    EXPECT_EQ(reading.table.rowCount(), 12);
}

TEST(Dialect, RowsOfCodesAreRowsEvenWithoutANumber)
{
    std::string text;
    for (const char* doors : {"2", "3", "4", "5more"}) {
        for (const char* persons : {",2", ",4", ",more"})
            text += fmt::format("low,{0}{1},bad\nhigh,{0}{1},good\n", doors, persons);
    }
    const Table table = readText(text).table;
    EXPECT_EQ(table.rowCount(), 24);
    EXPECT_THAT(table.columns.at(2).labels, testing::ElementsAre("2", "4", "more"));
}

TEST(Dialect, ADecimalCommaMayFirstAppearLate)
{
    std::string text = "x;y\n1,250;1\n";
    for (int row = 0; row < 5000; ++row)
        text += "7;1\n";
    const Reading reading = readText(text + "0,5;1\n");
    EXPECT_EQ(reading.used.decimal, ',');
    EXPECT_EQ(reading.table.columns[0].values.front(), 1.25);
    EXPECT_EQ(reading.table.columns[0].values.back(), 0.5);
}

} // namespace
} // namespace lehr::test
