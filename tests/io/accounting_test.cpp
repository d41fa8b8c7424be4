// Tables that other programs misread. Each is read rightly, or training stops and says why.
#include "core/data/column_summary.h"
#include "core/data/dataset.h"
#include "core/io/file_bytes.h"
#include "tests/io/table_text.h"
#include "tests/support/errors.h"
#include "tests/support/shared_data.h"

#include <gmock/gmock.h>

#include <fmt/ranges.h>
#include <functional>

namespace lehr::test {
namespace {

using testing::HasSubstr;

/// "40 rows; x 0 to 39; k bad ok", with "(2 missing)" where some are.
std::string outline(const Table& table)
{
    std::string text = fmt::format("{} rows", table.rowCount());
    for (const Column& column : table.columns) {
        const ColumnSummary summary = summarise(column, 0);
        text += column.hasLabels()
                    ? fmt::format("; {} {}", column.name, fmt::join(column.labels, " "))
                    : fmt::format("; {} {:.10g} to {:.10g}", column.name, summary.minimum, summary.maximum);
        text += summary.missing > 0 ? fmt::format(" ({} missing)", summary.missing) : "";
    }
    return text;
}

Table readingCase(const std::string& name, const ReadingOptions& options = {})
{
    return readTable(ioFile("../cases/reading/" + name), options).table;
}

std::string trainingRefusal(const std::function<Table()>& read, const DataOptions& options = {})
{
    return refusalOf([&] { return makeDataset(std::make_shared<Table>(read()), options); });
}

const std::string notRefused = "It was not refused.";

/// A header and 40 lines.
std::string linesOf(const std::string& header, const std::function<std::string(int)>& line)
{
    std::string text = header.empty() ? "" : header + '\n';
    for (int row = 0; row < 40; ++row)
        text += line(row) + '\n';
    return text;
}

/// The columns x and v, where v goes round these cells.
std::string cycling(const std::vector<std::string>& cells)
{
    return linesOf("x\tv", [&](int row) { return fmt::format("{}\t{}", row * 7 % 40, cells[row % cells.size()]); });
}

/// The same, where v counts in quarters but for the first rows, which have these cells.
std::string startingWith(const std::vector<std::string>& cells)
{
    return linesOf("x\tv", [&](int row) {
        return fmt::format("{}\t{}", row * 7 % 40, row < std::ssize(cells) ? cells[row] : fmt::to_string(row / 4.0));
    });
}

struct RightReading {
    std::string source;
    const char* outline;      // A part of it.
    const char* warning = ""; // A part of it. Empty: there must be none.
    ReadingOptions options = {};
};

void expectRight(const RightReading& right, const Table& table)
{
    SCOPED_TRACE(right.source.substr(0, 90));
    EXPECT_THAT(outline(table), HasSubstr(right.outline));
    EXPECT_EQ(trainingRefusal([&] { return table; }), notRefused);
    if (*right.warning)
        EXPECT_THAT(warningsText(table), HasSubstr(right.warning));
    else
        EXPECT_EQ(warningsText(table), "");
}

// clang-format off
TEST(ReadingCases, GiveTheRightValues)
{
    const std::vector<RightReading> cases{
        {"year-first-dates.csv", "stamp 1709280000 to 1711785600", "with the year first"},
        {"year-first-dates.csv", "stamp 1709280000 to 1711785600", "", {.dateOrder = DateOrder::YearFirst}},
        {"year-first-dates.csv", "stamp 985420800 to 1900569600", "", {.dateOrder = DateOrder::DayFirst}},
        {"minutes-seconds.csv", "(mm:ss) 0 to 1755"},
        {"minutes-seconds.csv", "(mm:ss) 0 to 105300", "", {.shortTimes = ShortTimes::HoursAndMinutes}},
        {"missing-codes.csv", "wind 2 to 11.75 (4 missing); ohms 100 to 119.5 (1 missing); ozone 30 to 49.5 (3 missing)",
         "In \"wind\", -999 is far from every other value, and was taken as missing in 4 rows"},
        {"missing-codes.csv", "wind -999 to 11.75; ohms 100 to 9.9e+37", "", {.missingValues = {"none"}}},
        {"missing-codes.csv", "11.75 (4 missing); ohms 100 to 9.9e+37", "", {.missingValues = {"none", "-999"}}},
        {"label-na.csv", "45 rows; dose 0 to 22; region EU NA SA", "--missing-value NA"},
        {"label-na.csv", "region EU SA (15 missing)", "", {.missingValues = {"NA"}}},
        {"case-labels.csv", "genotype RR Rr rr wild", "kept apart"},
        {"labels-cp1251.csv", "grade брак сорт стандарт", "", {.encoding = "windows-1251"}},
        {"serial-labels.txt", "40 rows; raw 300 to 495; temp 20 to 23.5; lux 100 to 197.5"},
        {"hex-and-prefixes.csv", "load 470 to 1000000; adc 16 to 991", "prefix"},
        {"fortran-exponents.dat", "40 rows; depth 1 to 40; dose 2.5e-117 to 2.5"},
        {"wavelength-header.csv", "40 rows; 900 0.1 to 0.88; 950", "--header-line 0"},
        {"bang-comments.s1p", "40 rows; freq 100 to 490; mag 0.51 to 0.9; angle -153.1 to -1", "above the header"},
        {"columns-swapped.csv", "40 rows; t 0 to 39; temp 20 to 29.75; humidity 60 to 84", "(line 27), so the rows were joined"},
        {"stacked-header.csv", "40 rows; Inlet temp 20 to 39.5; Inlet pressure 100 to 139; Outlet temp 40 to 59.5; Outlet pressure"},
        {"attributes.arff", "40 rows; flow 0 to 19.5; head loss 0 to 9.75; state ok worn"},
        {"merged-and-hidden.xlsx", "40 rows; oven 150 to 225; minutes", "4 hidden rows (lines 6, 16, 26, 36), which were read"},
        {"long-durations.xlsx", "elapsed 0 to 140400"},
        {"part-names.xlsx", "40 rows; load 0 to 39; strain 0 to 19.5"},
        {"small-exponents.xlsx", "strain 0.01001 to 0.0962"},
        {"typed-commas.xlsx", "x 0.25 to 39.25; typed 1.101 to 40.374; y 0.25 to 19.75", "", {.decimal = ','}},
        {"truth-as-words.xlsx", "ok FALSE TRUE"},
        {"escapes.xlsx", "a b 0 to 39; Due_x0020_Date 0 to 78; tab x 0 to 1521; k bad ok"},
        {"asian-date-format.xlsx", "day 1678838400 to 1682208000"},
        {"comma-exponents.txt", "I 1.234e-05 to 0.0004936"},
        {"padded.csv.gz", "40 rows"},
    };
    for (const RightReading& right : cases)
        expectRight(right, readingCase(right.source, right.options));
}

TEST(ReadingCases, StopTrainingWhereTheTableCannotBeKnown)
{
    const std::vector<std::pair<const char*, const char*>> cases{
        {"labels-cp1251.csv", "--encoding"},
        {"sparse-pairs.txt", "libsvm"},
        {"bracket-vectors.dat", "In \"force\", 40 cells cannot be read as a number: \"(1.0 0.0 0.5)\" on line 3 is in brackets"},
        {"below-limit.csv", "In \"lead\", 24 cells cannot be read as a number: \"<0.5\" on line 2 is a limit"},
        {"run-together.dat", "\"1.300E+01-5.500E+00 2.500E+00\". Its numbers run together"},
        {"wrapped-rows.dat", "Line 1 has 6 names, but the rows have 3 fields"},
        {"stepped-sweep.txt", "3 blocks, told apart only by lines such as \"R=20\""},
        {"unsaved-formulas.xlsx", "The formulas in \"watts\" have no saved values"},
    };
    for (const auto& [name, message] : cases)
        EXPECT_THAT(trainingRefusal([file = name] { return readingCase(file); }), HasSubstr(message));
    EXPECT_THAT(refusalOf([] { return readText(readFileBytes(ioFile("files/appended.csv.gz")) + "5,6\n"); }),
                HasSubstr("goes on for 4 bytes after the end"));
}

TEST(Accounting, ReadsOtherFormsOfTheSameKinds)
{
    const auto pairs = [](const char* pattern) {
        return linesOf("", [=](int row) { return fmt::format(fmt::runtime(pattern), row * 7 % 40, row / 2.0); });
    };
    const std::string firstLog = linesOf("t,a,b", [](int row) { return fmt::format("{},{},5{}", row, row % 7, row % 5); });
    const std::vector<RightReading> forms{
        {pairs("raw:{}\ttemp:{}"), "40 rows; raw 0 to 39; temp 0 to 19.5"},
        {pairs("raw={} temp={}"), "40 rows; raw 0 to 39; temp 0 to 19.5"},
        {pairs("Raw count: {}, Air temp: {} degC"), "40 rows; Raw count 0 to 39; Air temp 0 to 19.5", "unit"},
        {pairs(">raw:{}\n>temp:{}"), "40 rows; raw 0 to 39; temp 0 to 19.5"},
        {pairs("12:00:01.250 -> raw:{},temp:{}"), "; raw 0 to 39; temp 0 to 19.5"},
        {"Booting\n" + pairs("raw:{},temp:{}"), "40 rows; raw 0 to 39", "line 1"},
        {"TITLE = \"Flow\"\nVARIABLES = \"x\", \"head loss\"\nZONE I=40, F=POINT\n" + pairs("{} {}"), "40 rows; x 0 to 39; head loss 0 to 19.5"},
        {"@RELATION r\n@ATTRIBUTE n REAL\n@ATTRIBUTE k {1,2}\n@ATTRIBUTE c {'a, b',c}\n@DATA\n1,1,'a, b'\n?,2,c\n3,2,c\n", "n 1 to 3 (1 missing); k 1 2; c a, b c"},
        {"; made today\n; x y\n" + pairs("{} {} ! checked"), "40 rows; x 0 to 39; y 0 to 19.5", "above the header"},
        {"x,y\n" + pairs("{},{} # checked"), "40 rows; x 0 to 39; y 0 to 19.5"},
        {"4 2 1 0 0 0 0 1 1 1 0 1 1 1 0\n", "4 rows; column1 0 to 1; column2 0 to 1; column3 0 to 1", "FANN"},
        {"3 2 2\n0 1 2 3\n4 5 6 8\n8 9 1 1\n", "3 rows; column1 0 to 8; column2 1 to 9; column3 1 to 6; column4", "FANN"},
        {firstLog + "\nb,t,a\n59,40,1\n58,41,2\n", "42 rows; t 0 to 41; a 0 to 6; b 50 to 59", "joined by name"},
        {"b,t,a\n59,40,1\n58,41,2\n\n" + firstLog, "42 rows; b 50 to 59; t 0 to 41; a 0 to 6", "joined by name"},
        {firstLog + "t,a,c,b\n40,1,7,59\n41,2,8,58\n", "42 rows; t 0 to 41; a 0 to 6; b 50 to 59; c 7 to 8 (40 missing)", "joined by name"},
        {firstLog + "# Started: 2024-05-02\n" + firstLog, "80 rows", "repeating the header"},
        {"n,In,,Out,\n,p,q,p,q\n1,2,3,4,5\n6,7,8,9,1\n3,1,1,2,2\n", "n 1 to 6; In p 1 to 7; In q 1 to 8; Out p 2 to 9; Out q 1 to 5"},
        {cycling({"900 mA", "1.2 A", "35 mA"}), "v 0.035 to 1.2", "converted to \"A\""},
        {cycling({"10u", "4.7n", "1m"}), "v 4.7e-09 to 0.001", "prefix"},
        {cycling({"1h30m", "45m", "20s"}), "v 20 to 5400", "as seconds"},
        {cycling({"PT1H30M", "PT45S", "P1DT1S"}), "v 45 to 86401", "as seconds"},
        {cycling({"0 days 01:00:00", "1 days 12:00:00", "2 days, 0:00:30"}), "v 3600 to 172830"},
        {cycling({"1.001E-2", "1.101E7", "2.5E1"}), "v 0.01001 to 11010000"},
        {"t,y\n58:45,1\n59:30,2\n1:00:15,4\n1:01:00,3\n", "t 3525 to 3660", "--short-times hh:mm"},
        {"t,y\n10:29:30,1\n10:30,2\n10:30:30,4\n", "t 37770 to 37830"},
        {"day,y\n99/12/30,1\n99/12/31,2\n00/01/01,4\n", "day 946512000 to 946684800"},
        {"day,y\n30/03/24,1\n31/03/24,2\n01/04/24,4\n", "day 1711756800 to 1711929600"},
        {startingWith({"9999", "-999.25", "65535"}), "v 0.75 to 9.75 (3 missing)", "-999.25"},
        {startingWith({"-999", "-998", "-1001"}), "v -1001 to 9.75"},
        {startingWith({"-1", "n.d."}), "v 0.5 to 9.75 (2 missing)", "", {.missingValues = {"-1", "n.d."}}},
        {cycling({"north", "south", "north"}) + "1\tnorth.\n", "v north south", "\"north.\" on line 42 was taken as \"north\""},
        {cycling({"Yes", "No"}) + "1\tyes\n", "v No Yes"},
        {cycling({"Male", "male", "Female", "Male", "FEMALE", "Female"}), "v Female Male"},
        {cycling({"mW", "MW", "kW"}), "v MW kW mW", "kept apart"},
        {cycling({"MALE", "FEMALE", "NA"}), "v FEMALE MALE (13 missing)"},
        {cycling({"1.1", "1.10", "beta", "beta", "rc"}), "v 1.1 1.10 beta rc"},
        // Labels that hold numbers, and stay labels.
        {cycling({"<=50K", ">50K"}), "v <=50K >50K"},
        {cycling({"0.5-1.0", "1.0-1.5", "(2.5, 3]"}), "v (2.5, 3] 0.5-1.0 1.0-1.5"},
        {cycling({"1", "2", "3", ">3"}), "v 1 2 3 >3"},
        {cycling({"1A", "1B", "2A", "2B"}), "v 1A 1B 2A 2B"},
        {cycling({"1", "1A", "2", "2A"}), "v 1 1A 2 2A"},
        {cycling({"3G", "4G", "5G"}), "v 3G 4G 5G"},
    };
    for (const RightReading& right : forms)
        expectRight(right, readText(right.source, right.options).table);
}

TEST(Accounting, DoubtsOtherFormsOfTheSameKinds)
{
    const auto lastColumn = [](const char* pattern) {
        return linesOf("a\tb\tv", [=](int row) { return fmt::format("{}\t{}\t", row % 7, row % 11) + fmt::format(fmt::runtime(pattern), row / 4.0 + 0.1); });
    };
    const std::string rows = linesOf("", [](int row) { return fmt::format("{},{}", row % 7, row); });
    const std::vector<std::pair<std::string, const char*>> forms{
        {startingWith({">100"}), "\">100\" on line 2 is a limit"},
        {cycling({"<0.5", "<0.5", "<0.5", "0.7"}), "is a limit"},
        {lastColumn("(({0} 0 1) (2 {0} 3))"), "several numbers"},
        {lastColumn("(-{}dB,45°)"), "In \"v\""},
        {lastColumn("{}±0.1"), "is not a plain number"},
        {linesOf("a,b,v", [](int row) { return fmt::format("{},{},12{}/77", row % 7, row % 11, row); }), "--target"},
        {linesOf("x\tv", [](int row) { return fmt::format("{}\t{} {}", row % 7, row, row % 2 ? "kg" : "lb"); }), "unit"},
        {linesOf("a,b,v", [](int row) { return fmt::format("{},{},{}", row % 7, row % 11, row < 25 ? "ERR" : std::to_string(row)); }), "\"v\", has a number in only 15 of 40 rows"},
        {"x,y\n" + rows + "1,5,2\n2,5,3\n3,5,4\n", "3 lines do not have the table's 2 fields, such as line 42"},
        {"x,y\n1,5,2,5\n3,5,4,5\n7,2,1,5\n", "has 2 names, but the rows have 4"},
        {"x,y\n" + rows + "speed,load\n" + rows, "line 42, \"speed,load\""},
        {"x,y\n" + rows + "\nspeed,load\n" + rows + "1,2\n", "seem to be rows of another"},
        {"# gain = 1\nx,y\n" + rows + "# gain = 2\nx,y\n" + rows, "2 blocks"},
    };
    for (const auto& [text, message] : forms) {
        SCOPED_TRACE(text.substr(0, 90));
        EXPECT_THAT(trainingRefusal([&source = text] { return readText(source).table; }), HasSubstr(message));
        EXPECT_EQ(trainingRefusal([&source = text] { return readText(source, {.asRead = true}).table; }).find("--as-read"), std::string::npos);
    }
}
// clang-format on

TEST(Accounting, TheOptionThatIsNamedSettlesADoubt)
{
    const auto limits = [] { return readingCase("below-limit.csv"); };
    EXPECT_THAT(trainingRefusal(limits, {.targets = {"ph"}}), HasSubstr("is a limit"));
    EXPECT_EQ(trainingRefusal(limits, {.ignored = {"lead"}}), notRefused);

    // With most of it missing, the last column must still not give way to another unasked.
    const auto named = [] { return readingCase("below-limit.csv", {.missingValues = {"<0.5"}}); };
    EXPECT_THAT(trainingRefusal(named), HasSubstr("--target"));
    EXPECT_EQ(trainingRefusal(named, {.targets = {"lead"}}), notRefused);
}

TEST(Accounting, OrdinaryPublicTablesRaiseNoDoubt)
{
    SKIP_WITHOUT_SHARED_DATA();
    int files = 0;
    for (const char* folder : {"data/tables", "data/splits", "data/instruments"}) {
        for (const auto& entry : std::filesystem::directory_iterator(sharedFile(folder))) {
            const bool isLatin1 = entry.path().filename() == "test_latin1.csv";
            const Table table = readTable(entry.path(), {.encoding = isLatin1 ? "latin1" : "UTF-8"}).table;
            EXPECT_TRUE(table.doubts.empty()) << entry.path() << warningsText(table);
            ++files;
        }
    }
    EXPECT_GT(files, 30);
}

TEST(Accounting, TablesAsOtherProgramsLeaveThemAreReadRightly)
{
    const auto wide = [](int row) { return fmt::format("{}.5,{}.25,{}.75", row * 7 % 40, row % 9, 1000 + row); };
    const auto grouped = [](int row) {
        return row % 10 == 9 ? fmt::format("g{} Total,99,99", row / 10) : fmt::format("g{},{},1", row / 10, row % 10);
    };
    const std::vector<RightReading> cases{
        {linesOf("\uFEFFa,b,y", wide) + linesOf("\uFEFFa,b,y", wide), "80 rows; a 0.5", "repeating the header"},
        {linesOf("0,1,2", wide), "40 rows; 0 0.5 to 39.5", "--header-line 0"},
        {linesOf("g,a,y", grouped), "36 rows; g g0 g1 g2 g3; a 0 to 8", "4 lines of totals"},
        {linesOf("a,b,y", wide) + "\nMean,4,1020\nSD,2,11\n", "40 rows", "2 lines of totals"},
        {linesOf("a,b,y", wide) + "3.5,4.25,10", "40 rows", "half written"},
        {linesOf("a,b,y", wide) + "3.5,4.25,1010", "41 rows"},
        {cycling({"broken", "sound"}) + "3\tbro", "v broken sound", "half written"},
        {startingWith({"-7999"}), "v 0.25 to 9.75 (1 missing)", "-7999"},
        {cycling({"49", "79", "129", "199", "999"}), "v 49 to 999"}};
    for (const RightReading& right : cases)
        expectRight(right, readText(right.source).table);
}

TEST(Accounting, StrayQuotesChangedUnitsAndPrintedObjectsAreRefused)
{
    const auto row = [](int index) { return fmt::format("{}.5,{}", index * 7 % 40, index); };
    const std::vector<std::pair<std::string, const char*>> cases{
        {startingWith({"1", "\"", "2", "3", "\""}), "quote on line 3 is not closed"},
        {linesOf("a,y\nV,A", row) + linesOf("a,y\nmV,mA", row), "units change at line 44"},
        {linesOf("x,y", [](int index) { return fmt::format("{0},np.float64({0}.5)", index); }), "np.float64(0.5)"},
        {linesOf("x,y", [](int index) { return fmt::format("{0},{0} 3/8", index); }), "\"0 3/8\""}};
    for (const auto& [text, cause] : cases)
        EXPECT_THAT(trainingRefusal([&source = text] { return readText(source).table; }), HasSubstr(cause));
}

} // namespace
} // namespace lehr::test
