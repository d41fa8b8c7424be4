#include "core/compute/scoring.h"
#include "core/io/file_bytes.h"
#include "core/io/file_saving.h"
#include "core/io/project_file.h"
#include "core/io/zip_reader.h"
#include "core/io/zip_writer.h"
#include "tests/io/table_text.h"
#include "tests/support/errors.h"

#include <QTemporaryDir>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <fstream>

namespace lehr::test {
namespace {

using testing::HasSubstr;

/// What files/version-1.lehr holds: a float run and an integer one, each of two members.
Project sampleProject()
{
    Project project;
    project.table = std::make_shared<Table>(readText("x,c,y\n0.1,r\u00F6d,01\n,blue,02\n3,blue,01\n7,,02\n").table);
    project.data = {.targets = {"y"}, .task = Task::Classification, .holdout = 0, .splitSeed = UINT64_MAX};
    project.design = {.hidden = std::vector{2}, .activations = {"x*exp(x)"}};
    project.options = {.trainer = Trainer::Classic, .loss = Loss::ErrorRate, .weightDecay = 0.0, .rounds = 1LL << 40};

    Run run{"Run 1", project.data, project.design, project.options};
    run.data.split = SplitKind::Random; // As every run of version 1 had them.
    run.data.equalRows = EqualRows::Apart;
    run.data.zeroFloor = run.data.dropsWildRows = false;
    run.data.cyclic = run.data.logScale = {noColumns};
    run.options.average = 1;
    run.history = {{.seconds = 0.1, .round = 1, .phase = Phase::Fitting, .energy = INFINITY}, {.energy = 1.0 / 3}};
    run.summary = {.outcome = Outcome::Stopped, .evaluations = 1ULL << 60, .devices = {{"0", "Chip", 1}}};
    run.summary.scores.heldOut = Metrics{.rows = 3, .accuracy = 0.75};
    run.model.encoding = {Task::Classification,
                          {{.name = "x", .isLog = true, .offset = 0.1, .scale = 1.0 / 3, .maximum = 7},
                           {.name = "c", .levels = {"", "blue", "r\u00F6d"}, .column = 1}},
                          {{.name = "y", .levels = {"01", "02"}, .column = 2}},
                          MissingInputs::Drop,
                          3};
    run.model.lead().topology = {4, {{2, Expression::parse("x*exp(x)")}, {2, Expression()}}, true};
    run.model.lead().members.resize(2);
    for (int index = 0; index < 32; ++index)
        run.model.lead().members[index / 16].values.push_back(static_cast<float>(index % 15 - 7) * 0.3F);
    project.runs.push_back(std::make_shared<Run>(run));

    run.model.format = WeightFormat::Int4;
    for (Weights& member : run.model.lead().members) {
        member.scales = {0.3F, 0.3F};
        member.values.back() = 0.123F; // A bias, which need not be a multiple.
    }
    project.runs.push_back(std::make_shared<Run>(run));
    project.currentRun = 1;
    return project;
}

void expectSample(const Project& loaded)
{
    const Project sample = sampleProject();
    ASSERT_TRUE(loaded.table);
    EXPECT_EQ(tableText(*loaded.table), tableText(*sample.table));
    EXPECT_EQ(loaded.table->columns[2].text(1), "01");
    EXPECT_TRUE(loaded.data == sample.data && loaded.design == sample.design && loaded.options == sample.options);
    EXPECT_EQ(loaded.currentRun, 1);
    ASSERT_EQ(loaded.runs.size(), 2);
    for (std::size_t index = 0; index < 2; ++index) {
        const Run& run = *loaded.runs[index];
        const Model& model = sample.runs[index]->model;
        EXPECT_TRUE(run.data == sample.runs[index]->data && run.design == sample.design
                    && run.options == sample.runs[index]->options);
        EXPECT_TRUE(run.model.encoding == model.encoding && run.model.lead().members == model.lead().members);
        EXPECT_EQ(run.model.format, model.format);
        EXPECT_EQ(run.model.lead().topology.layers[0].activation.text(), "x*exp(x)");
        EXPECT_TRUE(run.model.lead().topology.softmax);
        EXPECT_EQ(run.history.at(0).energy, INFINITY);
        EXPECT_EQ(run.history.at(1).energy, 1.0 / 3);
        EXPECT_TRUE(std::isnan(run.history[1].temperature));
        EXPECT_EQ(run.summary.evaluations, 1ULL << 60);
        EXPECT_EQ(run.summary.scores.heldOut.value().accuracy, 0.75);
        EXPECT_EQ(run.summary.devices.at(0).name, "Chip");
    }
}

class ProjectFile : public testing::Test {
protected:
    void writeBytes(std::string_view bytes) const { std::ofstream(path, std::ios::binary) << bytes; }

    /// Writes the sample with one piece of text in one part replaced.
    void writeAltered(const std::string& altered, const std::string& before, const std::string& after) const
    {
        const std::string bytes = readFileBytes(ioFile("files/version-1.lehr"));
        ZipReader reader(bytes, maximumFileBytes);
        ZipWriter writer;
        for (const char* name : {"manifest.json", "table/table.json", "table/values.npy", "runs/0/history.json",
                                 "runs/0/weights.npy", "runs/0/biases.npy", "runs/1/history.json", "runs/1/weights.npy",
                                 "runs/1/biases.npy", "runs/1/scales.npy"}) {
            std::string contents = reader.read(name);
            writer.add(name,
                       name == altered ? contents.replace(contents.find(before), before.size(), after) : contents);
        }
        writeBytes(writer.finish());
    }

    std::string refusal() const
    {
        return refusalOf([&] { return loadProject(path); });
    }

    QTemporaryDir folder;
    std::filesystem::path path = std::filesystem::path(folder.path().toStdU16String()) / u8"\u00F6ven.lehr";
};

TEST_F(ProjectFile, ComesBackExactly)
{
    saveProject(sampleProject(), path);
    expectSample(loadProject(path));
    const std::string bytes = readFileBytes(path);
    EXPECT_THAT(ZipReader(bytes, maximumFileBytes).read("runs/1/weights.npy"), HasSubstr("'|i1'"));
}

TEST_F(ProjectFile, Version1StillOpens)
{
    expectSample(loadProject(ioFile("files/version-1.lehr")));
}

TEST_F(ProjectFile, HoldsATestTableOrNoDataAtAll)
{
    Project project = sampleProject();
    project.testTable = std::make_shared<Table>(readText("a,b\n1,2\n").table);
    saveProject(project, path);
    EXPECT_EQ(tableText(*loadProject(path).testTable), "a=1; b=2");
    saveProject(project, path, SavedData::None);
    EXPECT_FALSE(loadProject(path).table || loadProject(path).testTable);
}

TEST_F(ProjectFile, HoldsMegabytesOfFreeText)
{
    Project project = sampleProject();
    const std::string text(12 << 20, ',');
    project.testTable = std::make_shared<Table>(Table{"long", {{"text", ColumnType::Text, {0}, {text}}}});
    saveProject(project, path);
    const Project loaded = loadProject(path);
    EXPECT_TRUE(loaded.table && loaded.testTable && loaded.testTable->columns[0].labels[0] == text);
}

TEST_F(ProjectFile, KeepsLabelsThatAreEqualAsNumbers)
{
    saveProject({.table = std::make_shared<Table>(readText("v,y\n1.1,1\n1.10,2\n1.1,4\n1.2,3\n").table)}, path);
    const Dataset dataset = makeDataset(loadProject(path).table, {.categorical = {"v"}, .holdout = 0});
    EXPECT_THAT(dataset.encoding.inputs[0].levels, testing::ElementsAre("1.1", "1.10", "1.2"));
}

TEST_F(ProjectFile, AVersion2FileLosesNothingByBeingOpenedAndSaved)
{
    for (const std::string name : {"automatic", "classes", "runs", "bound", "lags", "study", "killed.checkpoint"}) {
        SCOPED_TRACE(name);
        const std::string released = readFileBytes(ioFile("../released/version-2/" + name + ".lehr"));
        writeBytes(released);
        saveProject(loadProject(path), path);
        const std::string saved = readFileBytes(path);
        ZipReader before(released, maximumFileBytes);
        ZipReader after(saved, maximumFileBytes);
        for (const std::string& part : before.names()) {
            if (!part.ends_with(".json")) {
                EXPECT_TRUE(before.read(part) == after.read(part)) << part;
                continue;
            }
            for (const nlohmann::json& change : nlohmann::json::diff(nlohmann::json::parse(before.read(part)),
                                                                     nlohmann::json::parse(after.read(part))))
                EXPECT_EQ(change.at("op"), "add") << part << change;
        }
    }
}

TEST_F(ProjectFile, AVersion1RunGetsTheRowsThatItWasScoredOn)
{
    for (const std::string name : {"regression", "classes", "log-columns", "integer-weights", "study"}) {
        SCOPED_TRACE(name);
        saveProject(loadProject(ioFile("../released/version-1/" + name + ".lehr")), path);
        const Project project = loadProject(path);
        auto runs = project.runs;
        for (const StudyEntry& entry : project.comparison ? project.comparison->entries : std::vector<StudyEntry>())
            runs.push_back(entry.run);
        for (const auto& run : runs) {
            const Dataset dataset = datasetOfRun(project, *run);
            EXPECT_EQ(dataset.caveat, "");
            const Metrics again = score(run->model, dataset).judged();
            const Metrics& stored = run->summary.scores.heldOut.value();
            EXPECT_EQ(again.rows, stored.rows);
            EXPECT_NEAR(std::fmax(again.overall.rmse, again.accuracy), std::fmax(stored.overall.rmse, stored.accuracy),
                        1e-12);
        }
    }
}

TEST_F(ProjectFile, AnAbsentKeyTakesItsDefaultAndAnUnknownOneIsIgnored)
{
    writeAltered("manifest.json", "\"holdout\"", "\"later\"");
    EXPECT_EQ(loadProject(path).data.holdout, DataOptions().holdout);
}

TEST_F(ProjectFile, FaultsGetAMessage)
{
    const std::vector<std::array<std::string, 4>> faults{
        {"manifest.json", "\"version\": 1", "\"version\": 3", "newer Lehr"},
        {"manifest.json", "\"lehr\"", "\"other\"", "not a .lehr file"},
        {"manifest.json", "{", "[", "damaged"},
        {"manifest.json", "\"current_run\": 1", "\"current_run\": 2", "current run"},
        {"manifest.json", "\"width\": 2", "\"width\": 2000000000", "layers"},
        {"manifest.json", "\"width\": 2", "\"width\": 1e99", "\"width\""},
        {"manifest.json", "\"width\": 2", "\"width\": 3", "biases.npy"},
        {"manifest.json", "\"column\": 2", "\"column\": 9", "columns"},
        {"manifest.json", "\"classic\"", "\"magic\"", "magic"},
        {"manifest.json", "\"int4\"", "\"ternary\"", "integers"},
        {"manifest.json", "{", std::string(65 << 20, ' '), "more than 64 MB"},
        {"runs/0/weights.npy", "(2, 12)", "(4000000000, 4000000000)", "arrays"},
        {"table/table.json", "\"blue\",", "", "table's values"},
    };
    for (const auto& [part, before, after, message] : faults) {
        writeAltered(part, before, after);
        EXPECT_THAT(refusal(), HasSubstr(message));
    }
    writeBytes("x,y\n1,2\n");
    EXPECT_THAT(refusal(), HasSubstr("not a .lehr file"));
}

TEST_F(ProjectFile, DamageIsNoticedOrHarmless)
{
    const std::string whole = readFileBytes(ioFile("files/version-1.lehr"));
    for (std::size_t at = 0; at < whole.size(); at += 13) {
        std::string damaged = whole;
        damaged[at] ^= 0x55;
        for (const std::string& bytes : {whole.substr(0, at), damaged}) {
            writeBytes(bytes);
            if (!refusal().starts_with("Cannot open"))
                expectSample(loadProject(path));
        }
    }
}

TEST_F(ProjectFile, AFailedSaveLeavesTheEarlierFile)
{
    Project project = sampleProject();
    saveProject(project, path);
    project.currentRun = 5;
    EXPECT_THROW(saveProject(project, path), InputError);
    checkWritable(path, FileKind::Project);
    expectSample(loadProject(path));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(path.parent_path()), {}), 1);
    EXPECT_THAT(refusalOf([&] { checkWritable(path.parent_path() / "no" / "a.lehr"); }),
                HasSubstr("folder does not exist"));
    EXPECT_THAT(refusalOf([&] { checkWritable(path.parent_path()); }), HasSubstr("it is a folder"));
}

} // namespace
} // namespace lehr::test
