#include "core/data/column_summary.h"
#include "core/data/dataset.h"
#include "core/io/file_bytes.h"
#include "tests/io/table_text.h"
#include "tests/support/errors.h"
#include "tests/support/shared_data.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <gmock/gmock.h>

#include <clocale>

namespace lehr::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

Table caseTable(const std::string& name)
{
    return readTable(ioFile("../cases/basic/" + name)).table;
}

Dataset caseDataset(const std::string& name)
{
    return makeDataset(std::make_shared<Table>(caseTable(name)), {});
}

TEST(Cases, ConstantColumns)
{
    EXPECT_THAT(sentencesOf(caseDataset("constant-input.csv").warnings),
                Contains(HasSubstr("\"supply\" is left out: it never changes")));
    EXPECT_THAT(refusalOf([] { return caseDataset("constant-target.csv"); }), HasSubstr("\"y\" never changes"));
}

TEST(Cases, DecimalCommaInAnyLocale)
{
    for (const char* locale : {"de_DE.UTF-8", "C"}) {
        if (!std::setlocale(LC_ALL, locale))
            continue;
        const Table table = caseTable("decimal-comma.csv");
        EXPECT_EQ(table.rowCount(), 40);
        EXPECT_EQ(summarise(table.columns.at(1)).minimum, 20.66);
        EXPECT_EQ(summarise(table.columns.at(1)).maximum, 30.41);
    }
}

TEST(Cases, Preamble)
{
    const Table table = caseTable("preamble.txt");
    EXPECT_EQ(table.rowCount(), 40);
    EXPECT_THAT(tableText(table), testing::MatchesRegex("time=0 .*; volts=0 .*"));
    EXPECT_THAT(sentencesOf(table.warnings), Contains(HasSubstr("lines above the header")));
}

TEST(Cases, AwkwardNames)
{
    const Table table = caseTable("awkward-header.csv");
    EXPECT_THAT(tableText(table), testing::MatchesRegex("T, degC=1 [0-9 ]* 20; A=_ [0-9 ]*; A_2=[0-9 ]*"));
    const Dataset code = caseDataset("code-like-names.csv");
    EXPECT_EQ(code.encoding.inputs.back().name, "say \"hi\"\\");
    EXPECT_THAT(code.encoding.targets[0].levels, testing::IsSupersetOf({"<b>ok</b>", "=1+1"}));
}

TEST(Cases, FaultsNameTheirLines)
{
    const Table cut = caseTable("cut-last-line.csv");
    EXPECT_EQ(cut.rowCount(), 40);
    EXPECT_THAT(sentencesOf(cut.warnings), Contains(HasSubstr("line 42")));
    const Table typo = caseTable("one-typo.csv");
    EXPECT_EQ(typo.columns[0].type, ColumnType::Number);
    EXPECT_EQ(summarise(typo.columns[0]).missing, 1);
    EXPECT_THAT(sentencesOf(typo.warnings), Contains(HasSubstr("line 19")));
}

TEST(Cases, ScalingKeepsWhatAFloatWouldLose)
{
    for (const char* name : {"far-scales.csv", "unix-time.csv"}) {
        const Dataset dataset = caseDataset(name);
        const Feature& input = dataset.encoding.inputs[0];
        for (std::size_t row = 0; row < dataset.training.rowCount(); ++row) {
            EXPECT_NEAR(input.fromAxis(dataset.training.inputs[row]),
                        dataset.table->columns[0].values[dataset.training.tableRows[row]], 1e-5);
        }
    }
}

TEST(PublicFiles, LoadAtTheirSizeWithTheRightNumbers)
{
    SKIP_WITHOUT_SHARED_DATA();
    struct Expected {
        const char* name;
        std::size_t rows;
        std::size_t columns;
        std::size_t column; // With its first and last value.
        double first;
        double last;
    };
    const std::vector<Expected> files{
        {"tables/Concrete_Data.csv", 1030, 9, 8, 79.99, 32.4},
        {"tables/airfoil_self_noise.dat", 1503, 6, 5, 126.201, 104.204},
        {"tables/ENB2012_data.csv", 768, 10, 0, 0.98, 0.62},
        {"tables/yacht_hydrodynamics.data", 308, 7, 6, 0.11, 46.66},
        {"tables/winequality-red.csv", 1599, 12, 7, 0.9978, 0.99549},
        {"tables/Hahn1.dat", 236, 2, 0, 0.591, 20.935},
        {"tables/iris.data", 150, 5, 0, 5.1, 5.9},
        {"tables/penguins.csv", 344, 8, 5, 3750, 3775},
        {"tables/penguins_raw.csv", 344, 17, 12, 3750, 3775},
        {"tables/ionosphere.data", 351, 35, 3, -0.05889, 0.13533},
        {"tables/breast-cancer-wisconsin.data", 699, 11, 10, 2, 4},
        {"tables/Wholesale customers data.csv", 440, 8, 7, 1338, 52},
        {"tables/wholesale_cust_mean.csv", 440, 8, 1, 0.053, -0.728},
        {"tables/diabetes.train", 384, 10, 0, 0.058823, 0.117647},
        {"tables/diabetes.test", 384, 10, 9, 1, 1},
        {"tables/two-spirals.csv", 194, 3, 1, 6.5, -0.5},
        {"instruments/rigol_DS1102E-B.csv", 600, 2, 1, 4.4, -1.36},
        {"instruments/rigol_DS1052E.csv", 8192, 3, 0, 0, 1.6382e-5},
        {"instruments/labview_short.lvm", 10, 4, 2, 1.204792, 1.212775},
        {"instruments/genesys150_utf16le.csv", 28, 3, 2, 0.7373, 0.74242},
        {"instruments/qubit_sep_line.csv", 6, 27, 4, 528, 486},
        {"instruments/midc_20181014.txt", 1440, 7, 1, 0, 86340},
        {"instruments/FY09_EDU_Recipients_by_State.csv", 52, 9, 3, 6718, 822},
        {"instruments/mac_newlines.csv", 2, 3, 2, 3, 6},
        {"instruments/test_latin1.csv", 2, 3, 1, 2, 5},
    };
    for (const Expected& file : files) {
        SCOPED_TRACE(file.name);
        const Reading reading = readTable(sharedFile("data") / file.name);
        const Table& table = reading.table;
        ASSERT_EQ(table.rowCount(), file.rows);
        ASSERT_EQ(table.columns.size(), file.columns);
        EXPECT_EQ(table.columns[file.column].values.front(), file.first);
        EXPECT_EQ(table.columns[file.column].values.back(), file.last);
        // The import dialog hands the detected settings back.
        EXPECT_TRUE(tableText(readTable(sharedFile("data") / file.name, reading.used).table) == tableText(table));
    }
}

TEST(PublicFiles, CsvSpectrumFieldsMatch)
{
    SKIP_WITHOUT_SHARED_DATA();
    int files = 0;
    for (const auto& entry : std::filesystem::directory_iterator(sharedFile("data/csv-spectrum/csvs"))) {
        SCOPED_TRACE(entry.path());
        const Table table = readTable(entry.path()).table;
        const std::string json =
            readFileBytes(sharedFile("data/csv-spectrum/json") / entry.path().stem().concat(".json"));
        const QJsonArray rows = QJsonDocument::fromJson(QByteArray::fromStdString(json)).array();
        ASSERT_EQ(table.rowCount(), rows.size());
        for (qsizetype row = 0; row < rows.size(); ++row) {
            EXPECT_EQ(table.columns.size(), rows[row].toObject().size());
            for (const Column& column : table.columns)
                EXPECT_EQ(column.text(column.values[row]),
                          rows[row][QString::fromStdString(column.name)].toString("?").toStdString());
        }
        ++files;
    }
    EXPECT_GT(files, 10);
}

} // namespace
} // namespace lehr::test
