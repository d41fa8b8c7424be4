// What the releases wrote, and what their manuals promised.
#include "tests/cli/cli_fixture.h"

#include <QDir>
#include <QRegularExpression>

namespace lehr::test {
namespace {

class Released : public Cli {
protected:
    explicit Released(const QString& version = "version-1")
    {
        for (const QFileInfo& file : QDir(LEHR_TESTS_DIR "/released/" + version).entryInfoList(QDir::Files))
            QFile::copy(file.filePath(), folder.filePath(file.fileName()));
    }

    static QStringList cellsOf(const std::string& csv)
    {
        return QString::fromStdString(csv).split(QRegularExpression("[,\n]"));
    }

    void expectAsWritten(const std::string& model, const std::string& name) const
    {
        const QStringList cells = cellsOf(run("predict " + model + " new.csv").output);
        const QStringList expected = cellsOf(read(name + ".predictions.csv"));
        ASSERT_EQ(cells.size(), expected.size());
        for (qsizetype index = 0; index < cells.size(); ++index) {
            if (const double number = expected[index].toDouble(); number != 0)
                EXPECT_NEAR(cells[index].toDouble(), number, 1e-7 * std::abs(number));
            else
                EXPECT_EQ(cells[index].toStdString(), expected[index].toStdString());
        }

        const nlohmann::json project = runJson("inspect " + model);
        nlohmann::json found = project.at("model");
        found.update({{"runs", project.at("runs")}, {"rows", project.at("rows")}});
        const nlohmann::json scores = nlohmann::json::parse(read(name + ".scores.json")).flatten();
        for (const auto& [key, value] : scores.items())
            EXPECT_EQ(found.at(nlohmann::json::json_pointer(key)), value) << key;
    }

    /// `keys` are JSON pointers without their first slash, with spaces between.
    void expectKeys(const std::string& command, const QString& keys) const
    {
        const nlohmann::json result = runJson(command);
        for (const QString& key : (keys + " warnings").split(' '))
            EXPECT_TRUE(result.contains(nlohmann::json::json_pointer('/' + key.toStdString())))
                << command << " lacks " << key.toStdString();
    }
};

TEST_F(Released, Version1FilesPredictAndScoreAsTheyDid)
{
    for (const std::string name :
         {"regression", "classes", "log-columns", "integer-weights", "average", "study", "killed.checkpoint"}) {
        SCOPED_TRACE(name);
        expectAsWritten(name + ".lehr", name);
    }
}

class ReleasedVersion2 : public Released {
protected:
    ReleasedVersion2()
        : Released("version-2")
    {
    }
};

TEST_F(ReleasedVersion2, FilesPredictAndScoreAsTheyDid)
{
    for (const std::string name : {"automatic", "classes", "runs", "bound", "lags", "study", "killed.checkpoint"}) {
        SCOPED_TRACE(name);
        expectAsWritten(name + ".lehr", name);
    }
}

TEST_F(Released, AVersion1StudyIsReportedAndSavedAgain)
{
    EXPECT_NEAR(runJson("compare study.lehr").at("ranking").at(0).at("median"), 1.15, 0.005);
    EXPECT_EQ(runJson("shrink study.lehr -o again.lehr").at("chosen").at("name"), "2");
    expectAsWritten("again.lehr", "study");
}

TEST_F(Released, AVersion1CheckpointIsResumed)
{
    const nlohmann::json resumed = runJson("train glass.csv --ignore look,sample_id --devices host --hidden 4 "
                                           "--holdout 0 --regularise off --rounds 1 --resume -o killed.lehr");
    EXPECT_GT(resumed.at("rounds"), 1);
}

TEST_F(Released, TheManualsCommandsGiveTheManualsKeys)
{
    const std::string quickly = " --devices host --rounds 2";
    expectKeys("devices", "devices/0/id devices/0/name devices/0/kind devices/0/driver devices/0/compute_units");
    expectKeys("inspect glass.csv --separator , --decimal . --encoding UTF-8 --header-line 1 --date-order day-first",
               "rows reading columns/0/name columns/0/type columns/0/missing columns/0/min columns/0/max "
               "columns/0/mean columns/2/levels");
    expectKeys("train glass.csv --target stress -o glass.lehr" + quickly,
               "outcome task targets inputs shape activations weights train/rmse holdout/rmse "
               "baselines/constant/train baselines/linear/holdout method loss weight_decay population rounds seconds "
               "build_seconds evaluations devices/0/id devices/0/name devices/0/share devices/0/note");
    expectKeys("inspect glass.lehr", "rows columns/0/name runs model/holdout/rmse");
    expectKeys("train glass.lehr --activation gelu --time 30 -o gelu.lehr" + quickly, "outcome");
    expectKeys("train glass.lehr --data-only --no-data -o alone.lehr" + quickly, "outcome");
    expectKeys("train --example sqrt --trainer classic -o sqrt.lehr" + quickly, "outcome");
    expectKeys("train glass.csv --target look --trainer adam --epochs 2 --learning-rate 0.01 --schedule step --batch 8 "
               "--momentum 0.8 --l1 0.1 --shuffle off --devices host -o look.lehr",
               "epochs/0/epoch epochs/0/seconds epochs/0/loss epochs/0/accuracy holdout/accuracy");
    expectKeys("train glass.csv --ignore look --keep sample_id --categorical oven --log hours --task regression "
               "--missing drop --holdout 0.1 --split last --hidden 3 --output-activation none --weights float "
               "--average 2 --moves guided --loss huber --regularise 0.1 --init uniform --population 4 "
               "--start-temperature 1 --stop-temperature 0.1 --cooling 2 --reheats 1 --steps-per-round 5 "
               "--weight-range 1 --stop-error 0 --seed 2 --split-seed 3 --checkpoint 0 --resume -o all.lehr"
                   + quickly,
               "outcome");
    expectKeys("predict glass.lehr new.csv --distance -o out.csv", "rows predicted");
    expectKeys("evaluate glass.lehr new.csv", "rows rmse mae max_error r2 targets/0/rmse");
    expectKeys("evaluate look.lehr new.csv", "rows accuracy");
    for (const std::string format : {"c", "opencl", "glsl", "python", "onnx", "formula", "spreadsheet", "json"})
        expectKeys("export all.lehr --name strength --clamp -o out --format " + format,
                   "format name bytes multiply_adds");
}

TEST_F(Released, TheManualsStudiesGiveTheManualsKeys)
{
    const std::string quickly = " --devices host --seeds 2 --steps 20";
    expectKeys("compare glass.csv --activation tanh --activation \"sin(k*x) for k in 1, 2\" --chart race.png "
               "--table-csv t.csv --scores-csv s.csv --curves-csv c.csv -o race.lehr"
                   + quickly,
               "ranking/0/name ranking/0/activation ranking/0/hidden ranking/0/trainer ranking/0/median ranking/0/low "
               "ranking/0/high ranking/0/holdout ranking/0/failed ranking/0/tied_with ranking/0/moves "
               "ranking/0/weights ranking/0/bytes ranking/0/multiply_adds ranking/0/operations ranking/0/seeds");
    expectKeys("compare race.lehr --chart fits=fits.svg --pick tanh -o picked.lehr", "ranking/2");
    expectKeys("compare --example sqrt --original-seven --metric max" + quickly, "ranking/6");
    expectKeys("compare glass.csv --hidden 8 --hidden 4,4" + quickly, "ranking/1");
    expectKeys("compare glass.csv --trainer anneal --trainer adam --time 0.05 --devices host --seeds 1", "ranking/1");
    expectKeys("shrink glass.csv --tolerance 6 --chart sizes.png --rounds 2 --devices host -o small.lehr", "met");
    expectKeys("shrink small.lehr --pick 2 -o other.lehr", "met");
}

} // namespace
} // namespace lehr::test
