#include "core/data/encode_table.h"
#include "tests/data/tables.h"
#include "tests/support/errors.h"

#include <gmock/gmock.h>

namespace lehr::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Of the columns id, x, city, y. An x of 1 becomes -1, and 3 becomes 1.
Encoding cityEncoding(const DataOptions& options = {})
{
    const auto table = tableOf({numbers("id", {1, 2, 3, 4}), numbers("x", {1, 3, 1, 3}),
                                words("city", {"K\u00F6ln", "07", "07", "07"}), numbers("y", {1, 2, 3, 4})});
    return makeDataset(table, options).encoding;
}

std::vector<float> encodedInputs(std::vector<Column> columns, bool hasHeader = true)
{
    return encodeTable(*tableOf(std::move(columns), hasHeader), cityEncoding(), TargetUse::Ignore).samples.inputs;
}

TEST(EncodeTable, MatchesByNameWhateverTheOrderCaseOrType)
{
    EXPECT_THAT(encodedInputs({words("CITY", {"KO\u0308LN"}), numbers("extra", {9}), numbers("X", {3})}),
                ElementsAre(1, 0, 1));
    EXPECT_THAT(encodedInputs({numbers("city", {7, 7}), words("x", {"1", "oops"})}), ElementsAre(-1, 1, 0, 0, 1, 0));
}

TEST(EncodeTable, MatchesByPositionWithoutAHeader)
{
    const Column x = numbers("a", {3});
    const Column city = words("b", {"07"});
    const Column other = numbers("c", {99});
    EXPECT_THAT(encodedInputs({other, x, city, other}, false), ElementsAre(1, 1, 0));
    EXPECT_THAT(refusalOf([&] { return encodedInputs({other, x, city}, false); }), HasSubstr("Two layouts"));
    EXPECT_THAT(encodedInputs({x, city}, false), ElementsAre(1, 1, 0));
    EXPECT_THAT(refusalOf([&] { return encodedInputs({x}, false); }), HasSubstr("by position"));
}

TEST(EncodeTable, NamesWhatIsMissing)
{
    const auto table = tableOf({numbers("x", {1})});
    EXPECT_THAT(refusalOf([&] { return encodeTable(*table, cityEncoding(), TargetUse::Require); }),
                HasSubstr("\"city\", \"y\""));
    EXPECT_THAT(refusalOf([] { return encodedInputs({words("x", {"high"}), words("city", {"07"})}); }),
                HasSubstr("needs numbers in \"x\""));

    const Encoding twins =
        makeDataset(tableOf({numbers("x", {1, 2}), numbers("X", {4, 3}), numbers("y", {1, 5})}), {}).encoding;
    EXPECT_THAT(refusalOf([&] { return encodeTable(*table, twins, TargetUse::Ignore); }), HasSubstr("needs: \"X\""));
}

TEST(EncodeTable, ReportsDoubtfulRows)
{
    const auto table = tableOf({numbers("x", {2, gap, 9, 1e300}), words("city", {"Bonn", "07", "07", "07"})});
    const EncodedTable encoded = encodeTable(*table, cityEncoding({.missing = MissingInputs::Drop}), TargetUse::Ignore);
    EXPECT_THAT(encoded.samples.tableRows, ElementsAre(0, 2));
    EXPECT_THAT(encoded.samples.inputs, ElementsAre(0, 0, 0, 7, 1, 0));
    EXPECT_THAT((std::array{encoded.skippedRows, encoded.rowsWithUnseenCategory, encoded.rowsOutsideRange}),
                ElementsAre(2, 1, 1));
    EXPECT_THAT(sentencesOf(encoded.warnings),
                ElementsAre(HasSubstr("\"Bonn\""), HasSubstr("row 3"), HasSubstr("row 2"), HasSubstr("row 4")));
}

} // namespace
} // namespace lehr::test
