#include "tests/cli/cli_fixture.h"

#include <QFile>
#include <fmt/format.h>

#include <cmath>

namespace lehr::test {

Cli::Cli()
{
    std::string table = "a,b,y\n";
    for (int row = 0; row < 60; ++row)
        table += fmt::format("{},{},{}\n", row / 16.0, row % 7, curveTarget(row));
    write("curve.csv", table);
}

double Cli::curveTarget(int row)
{
    return 100 + 10 * std::sin(row / 8.0) + row % 7;
}

void Cli::start(QProcess& process, const std::string& arguments) const
{
    process.setWorkingDirectory(folder.path());
    process.setProcessEnvironment(environment);
    process.start(LEHR_CLI, QProcess::splitCommand(QString::fromStdString(arguments)));
}

CliResult Cli::finish(QProcess& process)
{
    const bool exited = process.waitForFinished(200'000) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

CliResult Cli::run(const std::string& arguments) const
{
    QProcess process;
    start(process, arguments);
    return finish(process);
}

nlohmann::json Cli::runJson(const std::string& arguments) const
{
    const CliResult result = run(arguments + " --json");
    EXPECT_EQ(result.status, 0) << arguments << '\n' << result.diagnostics;
    return nlohmann::json::parse(result.output);
}

nlohmann::json Cli::trainCurve(const std::string& options) const
{
    return runJson("train curve.csv --hidden 8 --devices host --regularise off --rounds 30 -o model.lehr " + options);
}

std::string Cli::refusal(const std::string& arguments) const
{
    const CliResult result = run(arguments);
    EXPECT_EQ(result.status, 2) << arguments << '\n' << result.output << result.diagnostics;
    return result.diagnostics.substr(std::min(result.diagnostics.find("Error: "), result.diagnostics.size()));
}

std::string Cli::caseFile(const std::string& name)
{
    return "\"" LEHR_TESTS_DIR "/cases/" + name + "\" ";
}

bool Cli::exists(const std::string& name) const
{
    return QFile::exists(folder.filePath(QString::fromStdString(name)));
}

void Cli::write(const std::string& name, const std::string& content) const
{
    QFile file(folder.filePath(QString::fromStdString(name)));
    ASSERT_TRUE(file.open(QIODevice::WriteOnly));
    file.write(QByteArray::fromStdString(content));
}

std::string Cli::read(const std::string& name) const
{
    QFile file(folder.filePath(QString::fromStdString(name)));
    EXPECT_TRUE(file.open(QIODevice::ReadOnly)) << name;
    return file.readAll().toStdString();
}

} // namespace lehr::test
