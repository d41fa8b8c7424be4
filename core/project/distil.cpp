#include "core/project/distil.h"

#include "core/compute/apply_model.h"
#include "core/data/encode_table.h"
#include "core/data/random_sequence.h"
#include "core/data/transform.h"

#include <algorithm>

namespace lehr {
namespace {

constexpr std::size_t mostLessonCells = 20'000'000;

/// For each lesson, the training row that it starts from. A large table has rows enough, and gets few more.
std::vector<std::size_t> lessonSources(const Dataset& dataset, RandomSequence& random)
{
    const std::size_t rows = dataset.training.rowCount();
    const std::size_t width = std::max<std::size_t>(dataset.table->columns.size(), dataset.training.inputWidth);
    const std::size_t mixed = std::min(std::clamp<std::size_t>(2 * rows, 30'000, 200'000), mostLessonCells / width);
    std::vector<std::size_t> sources(rows + mixed);
    for (std::size_t lesson = 0; lesson < sources.size(); ++lesson)
        sources[lesson] = lesson % rows;
    random.shuffle(sources);
    return sources;
}

/// Each row keeps most of its source's cells, and takes one or two from other training rows.
Table mixedTable(const Dataset& dataset, const std::vector<std::size_t>& sources, RandomSequence& random)
{
    const RowList& rows = dataset.training.tableRows;
    const double swapChance = std::min(0.15, 1.5 / static_cast<double>(dataset.encoding.inputs.size()));
    Table mixed{.hasHeader = dataset.table->hasHeader};
    for (const Column& column : dataset.table->columns) {
        Column& own = mixed.columns.emplace_back(
            Column{column.name, column.type, {}, column.labels, column.spellings, column.notation});
        for (const std::size_t source : sources) {
            const std::uint32_t row = rows[random.uniform() < swapChance ? random.below(rows.size()) : source];
            own.values.push_back(column.values[row]);
            if (!column.speltAs.empty())
                own.speltAs.push_back(column.speltAs[row]);
        }
    }
    return mixed;
}

} // namespace

Dataset lessonsOf(const Model& teacher, const Dataset& dataset, std::uint64_t seed)
{
    RandomSequence random(seed);
    const std::vector<std::size_t> sources = lessonSources(dataset, random);
    const Table mixed = mixedTable(dataset, sources, random);
    const Predictions answers = applyModel(teacher, mixed);
    const Samples questions = encodeTable(mixed, dataset.encoding, TargetUse::Ignore).samples;

    const Samples& real = dataset.training;
    Dataset result{
        .table = dataset.table, .encoding = dataset.encoding, .training = {real.inputWidth, real.outputWidth}};
    Samples& lessons = result.training;
    const std::vector<Transform> targets = transformsOf(dataset.encoding.targets);
    std::vector<float> neurons(real.outputWidth);
    for (std::size_t index = 0; index < questions.rowCount(); ++index) {
        const std::size_t lesson = questions.tableRows[index];
        const std::span<const double> answer = answers.row(lesson);
        bool isUsable = answers.isPredicted(lesson);
        if (dataset.encoding.task == Task::Classification)
            std::ranges::copy(answer, neurons.begin());
        for (std::size_t target = 0; dataset.encoding.task == Task::Regression && target < targets.size(); ++target)
            isUsable &= targets[target].encode(answer[target], neurons.data());
        if (!isUsable)
            continue;
        const auto inputs = std::span(questions.inputs).subspan(index * real.inputWidth, real.inputWidth);
        lessons.inputs.insert(lessons.inputs.end(), inputs.begin(), inputs.end());
        lessons.targets.insert(lessons.targets.end(), neurons.begin(), neurons.end());
        lessons.tableRows.push_back(real.tableRows[sources[lesson]]);
        lessons.folds.push_back(real.folds[sources[lesson]]);
        if (!real.weights.empty())
            lessons.weights.push_back(real.weights[sources[lesson]]);
    }
    return result;
}

} // namespace lehr
