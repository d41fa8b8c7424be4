#pragma once

#include "core/export/export_plan.h"
#include "tests/export/export_cases.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace lehr::test {

/// Works in a folder of its own under the build folder, which stays there to be looked at.
class Consumer : public testing::Test {
protected:
    Consumer()
    {
        std::filesystem::remove_all(folder);
        std::filesystem::create_directories(folder);
    }

    void write(const std::string& name, const std::string& content) const
    {
        std::ofstream(folder / name, std::ios::binary) << content;
    }

    /// Writes each case's export, and its rows as that export takes them.
    void exportAll(ExportFormat format)
    {
        for (const ExportCase& tested : cases) {
            const ExportOptions options{format, tested.name, tested.clamp, format == ExportFormat::C,
                                        canHoldInterval(format) ? tested.interval : std::nullopt};
            write(fmt::format("{}.{}", tested.name, fileSuffix(format)), exportModel(tested.model, options).content);
            const ExportPlan plan(tested.model, options, {});
            std::string text;
            for (std::vector<double> row : tested.rows) {
                for (std::size_t input = 0; input < row.size(); ++input)
                    row[input] -= plan.inputs[input].origin();
                text += fmt::format("{}\n", fmt::join(row, " "));
            }
            write(tested.name + ".in", text);
        }
    }

    template <typename Number>
    [[nodiscard]] std::vector<Number> readNumbers(const std::string& name) const
    {
        std::ifstream file(folder / name);
        std::vector<Number> numbers;
        for (std::string word; file >> word;)
            numbers.push_back(static_cast<Number>(std::strtod(word.c_str(), nullptr)));
        return numbers;
    }

    [[nodiscard]] bool succeeds(const std::string& command) const
    {
        return std::system(fmt::format("cd '{}' && {}", folder.string(), command).c_str()) == 0;
    }

    void dropIntervals()
    {
        std::erase_if(cases, [](const ExportCase& tested) { return tested.interval.has_value(); });
    }

    /// For a program that is started once for each row.
    void keepFirstAndLastRow()
    {
        for (ExportCase& tested : cases) {
            const auto width = static_cast<std::ptrdiff_t>(tested.outputCount());
            tested.allExpected = tested.expected;
            tested.expected.erase(tested.expected.begin() + width, tested.expected.end() - width);
            tested.rows.erase(tested.rows.begin() + 1, tested.rows.end() - 1);
        }
    }

    void expectAllOutputs() const
    {
        for (const ExportCase& tested : cases)
            expectOutputs(tested, readNumbers<double>(tested.name + ".out"));
    }

    void runInPython(const std::string& consumer, ExportFormat format, const std::string& flags = {})
    {
        if (consumer == "formula" || consumer == "json" || consumer == "mesa")
            std::ranges::for_each(cases, &ExportCase::dropAwkwardRows);
        if (!canHoldInterval(format))
            dropIntervals();
        exportAll(ExportFormat::Json);
        exportAll(format);
        std::string command =
            fmt::format("'{0}/python.sh' {1} '{0}/export/consumers.py' {2}", LEHR_TESTS_DIR, flags, consumer);
        for (const ExportCase& tested : cases)
            command += ' ' + tested.name;
        ASSERT_TRUE(succeeds(command));
        expectAllOutputs();
    }

    void runSingleCells(const std::string& spreadsheet)
    {
        std::erase_if(cases, [](const ExportCase& tested) {
            return !exportModel(tested.model, {ExportFormat::Formula, tested.name, tested.clamp}).warnings.empty();
        });
        ASSERT_GE(cases.size(), 10U);
        runInPython(spreadsheet, ExportFormat::Formula);
    }

    std::vector<ExportCase> cases = exportCases();
    std::filesystem::path folder =
        std::filesystem::path(LEHR_EXPORTS_DIR) / testing::UnitTest::GetInstance()->current_test_info()->name();
};

} // namespace lehr::test
