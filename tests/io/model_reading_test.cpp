// A new table is read with what the model knows of its columns.
#include "core/data/encode_table.h"
#include "core/data/random_sequence.h"
#include "tests/io/table_text.h"
#include "tests/support/errors.h"

#include <gmock/gmock.h>

#include <fmt/ranges.h>
#include <functional>

namespace lehr::test {
namespace {

using testing::ElementsAre;

Encoding encodingOfText(const std::string& text, const DataOptions& options = {.holdout = 0})
{
    return makeDataset(std::make_shared<Table>(readText(text).table), options).encoding;
}

/// The neurons of each row; none for a row that gets no prediction.
std::vector<std::vector<float>> neuronsOfRows(const Encoding& encoding, const std::string& text,
                                              const ReadingOptions& options = {})
{
    const Table table = readTableBytes(text, "new.csv", options, {&encoding}).table;
    const Samples samples = encodeTable(table, encoding, TargetUse::Ignore).samples;
    std::vector<std::vector<float>> rows(table.rowCount());
    for (std::size_t index = 0; index < samples.rowCount(); ++index) {
        const auto first = samples.inputs.begin() + static_cast<std::ptrdiff_t>(index) * samples.inputWidth;
        rows[samples.tableRows[index]].assign(first, first + samples.inputWidth);
    }
    return rows;
}

/// Ways to write a column, each of which some other row of a file could tip into another reading.
const std::vector<std::vector<std::string>>& trickyColumns()
{
    static const std::vector<std::vector<std::string>> columns{
        {"1.500", "12.000", "2.250,5", "800", "3.100,25", ""},
        {"03/10/2024", "25/01/2024", "01/02/2024", "12/12/2024"},
        {"24/03/01", "24/03/02", "24/03/03", "24/03/04", "24/03/05"},
        {"2024-06-01T02:00+02:00", "2024-06-02T12:00+02:00", "2024-06-03T01:30+02:00"},
        {"05:00", "29:15", "12:30", "45:00"},
        {"2", "3", "4", "5+", "5+", "more"},
        {"1A", "1B", "2A", "2B", ""},
        {"min", "mean", "max", "Total", "sum"},
        {"1.1", "1.10", "beta", "rc", "beta"},
        {"EU", "NA", "SA"},
        {"RR", "Rr", "rr"},
        {"#f00", "#0f0", "!", "% fat"},
        {"900 mA", "1 A", "35 mA", "2 A"},
        {"470", "1k", "10k", "1M", "5m"},
        {"3", "-999", "7", "5", "NA", "11"},
    };
    return columns;
}

TEST(ModelReading, ARowsPredictionNeverDependsOnTheOtherRows)
{
    RandomSequence random(1);
    for (int trial = 0; trial < 60; ++trial) {
        const std::array picks{trial % trickyColumns().size(), random.below(trickyColumns().size())};
        const std::size_t width = 1 + trial / trickyColumns().size() % 2;
        const char separator = ";\t"[random.below(2)];
        const std::string header = width == 1 ? "a" : fmt::format("a{}b", separator);
        const auto lineOf = [&](const std::function<std::size_t()>& place) {
            std::vector<std::string> cells;
            for (const std::size_t pick : std::span(picks).first(width))
                cells.push_back(trickyColumns()[pick][place() % trickyColumns()[pick].size()]);
            return width == 1 && cells[0].empty() ? "\"\"" : fmt::to_string(fmt::join(cells, std::string{separator}));
        };
        std::string training = fmt::format("y{}{}\n", separator, header);
        std::vector<std::string> lines;
        for (int row = 0; row < 60; ++row)
            training +=
                fmt::format("{}{}{}\n", row * 7 % 60, separator, lines.emplace_back(lineOf([&] { return row; })));
        SCOPED_TRACE(training.substr(0, 200));
        const Dataset dataset =
            makeDataset(std::make_shared<Table>(readText(training).table), {.targets = {"y"}, .holdout = 0});
        const auto alone = [&](const std::string& line) {
            return neuronsOfRows(dataset.encoding, fmt::format("{}\n{}\n", header, line));
        };

        // Alone, a training row is what it was in training.
        const std::size_t index = random.below(dataset.training.rowCount());
        const std::string& trained = lines[dataset.training.tableRows[index]];
        const auto neurons = std::span(dataset.training.inputs)
                                 .subspan(index * dataset.training.inputWidth, dataset.training.inputWidth);
        if (trained != std::string{separator}) { // A line of separators gets no prediction.
            EXPECT_THAT(alone(trained), ElementsAre(testing::ElementsAreArray(neurons))) << trained;
        }

        lines.resize(2 + random.below(5));
        std::ranges::generate(lines, [&] { return lineOf([&] { return random.below(60); }); });
        const auto together = neuronsOfRows(dataset.encoding, fmt::format("{}\n{}\n", header, fmt::join(lines, "\n")));
        ASSERT_EQ(together.size(), lines.size()) << fmt::to_string(fmt::join(lines, "\n"));
        for (std::size_t row = 0; row < lines.size(); ++row)
            EXPECT_THAT(alone(lines[row]), ElementsAre(together[row])) << lines[row];
    }
}

TEST(ModelReading, EveryRowKeepsItsLine)
{
    const Encoding encoding = encodingOfText("name,a,b,y\nq,-1,-1,1\nq,1,1,2\nq,-1,1,4\nq,1,-1,8\n");
    const std::vector<float> none;
    EXPECT_THAT(neuronsOfRows(encoding, "Trial 7\nname,a,b\nr,1,2\n,,\ns,3,4,5\n# A pause\n\nt,1..5,0\nmean,2,3\n"),
                ElementsAre(ElementsAre(1, 2), none, none, none, ElementsAre(2, 3)));
}

TEST(ModelReading, ARowOfSumsIsPredictedButNotScored)
{
    const Encoding encoding = encodingOfText("a,y\n-1,1\n1,2\n-1,4\n1,8\n");
    const std::string text = "a,y\n1,1\n2,1\n3,1\n4,1\n5,1\n15,5\n";
    EXPECT_EQ(neuronsOfRows(encoding, text).size(), 6);
    EXPECT_EQ(readTableBytes(text, "t", {}, {&encoding, TargetUse::Require}).table.rowCount(), 5);
    EXPECT_THAT(neuronsOfRows(encoding, "a\n1\n\n3\n\n"), ElementsAre(ElementsAre(1), ElementsAre(0), ElementsAre(3)));
}

TEST(ModelReading, AnotherSpellingGivesTheSameNeuronsOrAMessage)
{
    struct Spelling {
        const char* training; // Cells of the one input, with bars between.
        const char* cells;
        const char* plainly; // The first of them. If there is none, a part of the message follows.
        const char* message = "";
    };
    const std::vector<Spelling> spellings{
        {"0.5|1.75|2.25", "1,234", "1.234"},
        {"0,5|1,75|2,25", "1.234", "1,234"},
        {"1.500|2.250,5|800", "1.500|2.5|3.75", nullptr, "--decimal '.'"},
        {"1 mV|12 mV|40 mV", "0.02 V", "20"},
        {"1 kg|12 kg|40 kg", "3 kg|4 kg|5 kg|22 lb", nullptr,
         "is in \"lb\", and the model learnt from numbers in \"kg\""},
        {"470|680|2200", "1.5k", "1500"},
        {"4|6|9", "5 V", "5"},
        {"4|6|9", "5000 mV", nullptr, "\"mV\""},
        {"4|6|9", "-999", "NA"},
        {"4|6|9", "high", nullptr, "needs numbers"},
        {"2024-01-05|2024-03-01|2024-11-20", "1727913600", "2024-10-03"},
        {"2024-01-05|2024-03-01|2024-11-20", "13/10/2024", "2024-10-13"},
        {"2024-01-05|2024-03-01|2024-11-20", "03/10/2024", nullptr, "--date-order"},
        {"2024-01-05|2024-03-01|2024-11-20", "03/10/2024|23/10/2024", nullptr, "--date-order"},
        {"1.5|4.5|9.5", "5 m|5 mm", nullptr, "some in \"mm\""},
        {"2024-01-05|2024-03-01|2024-11-20", "10:30", nullptr, "needs a date"},
        {"2024-01-05|2024-03-01|2024-11-20", "2024-02-01T10:00+02:00", nullptr, "offset"},
        {"13/01/2024|01/03/2024|20/11/2024", "03/10/2024|10/13/2024", nullptr, "--date-order"},
        {"2024-01-05T00:00+01:00|2024-07-01T00:00+02:00|2024-11-20T00:00+01:00", "2024-02-01 10:00", nullptr,
         "several"},
        {"no|yes|no", "TRUE", "yes"},
        {"07|12|x|x|x", "7", "07"},
        {"north|south|north", "North.", "north"},
    };
    const auto tableOf = [](std::string_view cells, bool withTarget) {
        std::string text = withTarget ? "a\ty\n" : "a\n";
        for (int row = 0; !cells.empty(); ++row) {
            const std::string_view cell = cells.substr(0, cells.find('|'));
            text += withTarget ? fmt::format("{}\t{}\n", cell, row * row) : fmt::format("{}\n", cell);
            cells.remove_prefix(std::min(cell.size() + 1, cells.size()));
        }
        return text;
    };
    for (const Spelling& spelling : spellings) {
        SCOPED_TRACE(fmt::format("{} after {}", spelling.cells, spelling.training));
        const Encoding encoding = encodingOfText(tableOf(spelling.training, true));
        const auto read = [&](const char* cells) { return neuronsOfRows(encoding, tableOf(cells, false)); };
        if (spelling.plainly)
            EXPECT_EQ(read(spelling.cells), read(spelling.plainly));
        else
            EXPECT_THAT(refusalOf([&] { return read(spelling.cells); }), testing::HasSubstr(spelling.message));
    }
}

TEST(ModelReading, AUnitInTheNameOrUnderItHoldsForNewTables)
{
    const Encoding named = encodingOfText("w (kg),y\n1.5,1\n4.5,2\n9.5,4\n");
    EXPECT_EQ(neuronsOfRows(named, "w (kg)\n5000 g\n"), neuronsOfRows(named, "w (kg)\n5\n"));
    EXPECT_THAT(refusalOf([&] { return neuronsOfRows(named, "w (kg)\n5 lb\n"); }), testing::HasSubstr("\"kg\""));
    const Encoding lined = encodingOfText("w,x,y\nkg,m,N\n1.5,3,1\n4.5,1,2\n9.5,7,4\n");
    EXPECT_EQ(neuronsOfRows(lined, "w,x\n[kg],[m]\n5,1\n"), neuronsOfRows(lined, "w,x\n5,1\n"));
    EXPECT_THAT(refusalOf([&] { return neuronsOfRows(lined, "w,x\nlb,m\n5,1\n"); }), testing::HasSubstr("\"lb\""));
}

TEST(ModelReading, AVersionThatTrainingNeverSawIsNotTakenForAnother)
{
    EXPECT_THAT(neuronsOfRows(encodingOfText("a,y\n1.1,1\nbeta,2\nrc,4\n"), "a\n1.10\n1.1\n"),
                ElementsAre(ElementsAre(0, 0, 0), ElementsAre(1, 0, 0)));
}

} // namespace
} // namespace lehr::test
