#pragma once

#include <QProcess>
#include <QTemporaryDir>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <string>

namespace lehr::test {

using testing::HasSubstr;

struct CliResult {
    int status = -1;
    std::string output;
    std::string diagnostics;
};

/// Runs the real lehr-cli in a folder of its own, which holds curve.csv: 60 rows of y = 100 + 10 sin(2a) + b.
class Cli : public testing::Test {
protected:
    Cli();

    /// The arguments are split at spaces, except within double quotes.
    void start(QProcess& process, const std::string& arguments) const;
    static CliResult finish(QProcess& process);
    [[nodiscard]] CliResult run(const std::string& arguments) const;
    /// Adds --json, and expects success.
    nlohmann::json runJson(const std::string& arguments) const;
    /// A short run on curve.csv, saved as model.lehr. Later options override its own.
    nlohmann::json trainCurve(const std::string& options = {}) const;
    /// Expects exit status 2, and gives the message.
    [[nodiscard]] std::string refusal(const std::string& arguments) const;
    /// A file of tests/cases, in quotes.
    [[nodiscard]] static std::string caseFile(const std::string& name);

    void write(const std::string& name, const std::string& content) const;
    [[nodiscard]] bool exists(const std::string& name) const;
    [[nodiscard]] std::string read(const std::string& name) const;
    [[nodiscard]] static double curveTarget(int row);

    QTemporaryDir folder;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
};

} // namespace lehr::test
