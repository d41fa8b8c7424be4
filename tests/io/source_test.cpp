#include "core/io/file_bytes.h"
#include "tests/io/table_text.h"
#include "tests/support/errors.h"

#include <QTemporaryFile>

#include <gmock/gmock.h>

#include <algorithm>

namespace lehr::test {
namespace {

using testing::HasSubstr;

std::string textRefusal(std::string text, const ReadingOptions& options = {})
{
    return refusalOf([&] { return readText(std::move(text), options); });
}

std::string repeated(const std::string& text, int count)
{
    std::string all;
    for (int index = 0; index < count; ++index)
        all += text;
    return all;
}

TEST(Source, AWorkbookOpensAtItsFirstTable)
{
    const Reading reading = readTable(ioFile("files/ovens.xlsx"));
    EXPECT_EQ(tableText(reading.table), "day=[2024-02-01] [2024-02-02 06:00:00] [2024-02-03]; temp=1.234 2.345 _; "
                                        "glass='\"soda\"' 'lead, clear' 'lead, clear'; ok='TRUE' 'FALSE' 'TRUE'; "
                                        "start=[08:30:00] [09:00:00] _");
    EXPECT_EQ(reading.used.sheet, "Runs");
    EXPECT_EQ(reading.used.headerLine, 3);
    EXPECT_THAT(reading.sheets, testing::ElementsAre("Cover", "Runs", "Other"));
    EXPECT_THAT(warningsText(reading.table), HasSubstr("--sheet"));
}

TEST(Source, ASheetIsChosenByNameOrNumber)
{
    for (const char* sheet : {"other", "3"})
        EXPECT_EQ(tableText(readTable(ioFile("files/ovens.xlsx"), {.sheet = sheet}).table), "x=1 3; y=2 4");
    EXPECT_THAT(refusalOf([] { return readTable(ioFile("files/ovens.xlsx"), {.sheet = "4"}); }),
                HasSubstr("no sheet \"4\". Its sheets are \"Cover\""));
}

TEST(Source, GzipStreamsAreJoined)
{
    EXPECT_EQ(tableText(readTable(ioFile("files/appended.csv.gz")).table), "x=1 3; y=2 4");
}

TEST(Source, WhatIsNoTableGetsItsOwnMessage)
{
    EXPECT_THAT(textRefusal(" \n"), HasSubstr("t.csv is empty"));
    EXPECT_THAT(textRefusal("# only\n# remarks\n"), HasSubstr("holds no table"));
    EXPECT_THAT(textRefusal("x,y\n"), HasSubstr("no rows under its header"));
    EXPECT_THAT(textRefusal(std::string("\x89PNG\r\n\x1A\n\0\0\0\rIHDR", 16)), HasSubstr("binary file"));
    EXPECT_THAT(textRefusal("\xD0\xCF\x11\xE0"), HasSubstr(".xls workbook"));
    EXPECT_THAT(textRefusal("[{\"x\": 1, \"y\": 2}]"), HasSubstr("JSON"));
    EXPECT_THAT(textRefusal("<?xml version=\"1.0\"?>"), HasSubstr("XML"));
    EXPECT_THAT(textRefusal("3 1 2\n1\n2 3\n4\n5 6\n7 8\n"), HasSubstr("Line 6 of t.csv has 2 values"));
    EXPECT_THAT(textRefusal(readFileBytes(ioFile("files/appended.csv.gz")).substr(0, 15)), HasSubstr("cut short"));
    EXPECT_THAT(textRefusal(readFileBytes(ioFile("files/ovens.xlsx")).substr(0, 3000)), HasSubstr("cut short"));
    EXPECT_THAT(refusalOf([] { return readTable(ioFile("absent.csv")); }), HasSubstr("absent.csv: No such file"));
    EXPECT_THAT(refusalOf([] { return readTable(ioFile("files")); }), HasSubstr("it is a folder"));
}

TEST(Source, BadOptionsAreNamed)
{
    EXPECT_THAT(textRefusal("1,2", {.separator = '"'}), HasSubstr("separator"));
    EXPECT_THAT(textRefusal("1,2", {.decimal = ';'}), HasSubstr("decimal mark"));
    EXPECT_THAT(textRefusal("1,2", {.encoding = "runes"}), HasSubstr("\"runes\" is unknown"));
    EXPECT_THAT(textRefusal("1,2\n", {.headerLine = 5}), HasSubstr("t.csv has 1 line"));
}

TEST(Source, LimitsAreStated)
{
    EXPECT_THAT(textRefusal(repeated("1,", 30'000)), HasSubstr("more than 20000 columns"));
    EXPECT_THAT(textRefusal("x,y\n1,a\n2," + std::string(1'100'000, 'a')), HasSubstr("Line 3 of t.csv has a field"));
    QTemporaryFile sparse;
    ASSERT_TRUE(sparse.open() && sparse.resize(maximumFileBytes + 1));
    EXPECT_THAT(refusalOf([&] { return readTable(sparse.filesystemFileName()); }), HasSubstr("more than 2 GB"));
}

TEST(Source, ProgressRisesToOneAndAStopEndsTheReading)
{
    const std::string text = repeated("1.25,2.5,\u00E9t\u00E9\n", 300'000);
    std::vector<double> fractions;
    const Table table =
        readTableBytes(text, "t", {}, {.onProgress = [&](double done) { fractions.push_back(done); }}).table;
    EXPECT_EQ(table.rowCount(), 300'000);
    EXPECT_THAT(table.columns[2].labels, testing::ElementsAre("\u00E9t\u00E9"));
    EXPECT_GT(fractions.size(), 4);
    EXPECT_TRUE(std::ranges::is_sorted(fractions));
    EXPECT_DOUBLE_EQ(fractions.back(), 1);

    std::stop_source stop;
    double last = 0;
    const auto stopEarly = [&](double done) {
        last = done;
        if (done > 0.3)
            stop.request_stop();
    };
    EXPECT_THAT(
        refusalOf([&] { return readTableBytes(text, "t", {}, {.onProgress = stopEarly, .stop = stop.get_token()}); }),
        HasSubstr("cancelled"));
    EXPECT_LT(last, 0.7);
}

} // namespace
} // namespace lehr::test
