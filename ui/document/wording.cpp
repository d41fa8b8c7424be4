#include "ui/document/wording.h"

#include "core/expr/presets.h"
#include "core/model/verdict.h"
#include "ui/common/advice.h"
#include "ui/common/text.h"

#include <QCoreApplication>

#include <cmath>

namespace lehr {
namespace {

struct Wording {
    Q_DECLARE_TR_FUNCTIONS(lehr::Wording)
};

} // namespace

// No switch has a default, so the compiler points here when an enum grows.
QString label(Trainer trainer)
{
    switch (trainer) {
    case Trainer::Anneal:
        return Wording::tr("Annealing");
    case Trainer::Classic:
        return Wording::tr("Classic annealing");
    case Trainer::LevenbergMarquardt:
        return Wording::tr("Levenberg-Marquardt");
    case Trainer::Adam:
        return Wording::tr("Adam");
    case Trainer::Sgd:
        return Wording::tr("SGD with momentum");
    case Trainer::Evolve:
        return Wording::tr("Evolution");
    }
    return {};
}

QString label(Schedule schedule)
{
    switch (schedule) {
    case Schedule::Cosine:
        return Wording::tr("Falls along a cosine");
    case Schedule::Step:
        return Wording::tr("Falls in two steps");
    case Schedule::Constant:
        return Wording::tr("Constant");
    }
    return {};
}

QString label(Moves moves)
{
    switch (moves) {
    case Moves::Automatic:
        return Wording::tr("Automatic");
    case Moves::Guided:
        return Wording::tr("Guided by the slope");
    case Moves::Blind:
        return Wording::tr("Blind");
    }
    return {};
}

QString label(Loss loss)
{
    switch (loss) {
    case Loss::Mse:
        return Wording::tr("Squared error");
    case Loss::Mae:
        return Wording::tr("Absolute error");
    case Loss::Huber:
        return Wording::tr("Huber loss");
    case Loss::Max:
        return Wording::tr("Worst error");
    case Loss::CrossEntropy:
        return Wording::tr("Cross-entropy");
    case Loss::ErrorRate:
        return Wording::tr("Error rate");
    }
    return {};
}

QString label(WeightFormat format)
{
    switch (format) {
    case WeightFormat::Float:
        return Wording::tr("32-bit float");
    case WeightFormat::Int8:
        return Wording::tr("8-bit integer");
    case WeightFormat::Int4:
        return Wording::tr("4-bit integer");
    case WeightFormat::Ternary:
        return Wording::tr("Ternary");
    }
    return {};
}

QString label(Initialisation initialisation)
{
    switch (initialisation) {
    case Initialisation::Scaled:
        return Wording::tr("Scaled to the layer");
    case Initialisation::Uniform:
        return Wording::tr("Uniform");
    case Initialisation::Orthonormal:
        return Wording::tr("Orthonormal");
    }
    return {};
}

QString label(Task task)
{
    switch (task) {
    case Task::Regression:
        return Wording::tr("Predict numbers");
    case Task::Classification:
        return Wording::tr("Predict classes");
    }
    return {};
}

QString label(MissingInputs missing)
{
    switch (missing) {
    case MissingInputs::Mean:
        return Wording::tr("Fill with the mean");
    case MissingInputs::Drop:
        return Wording::tr("Drop the row");
    }
    return {};
}

QString label(SplitKind split)
{
    switch (split) {
    case SplitKind::Automatic:
        return Wording::tr("Automatic");
    case SplitKind::Random:
        return Wording::tr("At random");
    case SplitKind::Last:
        return Wording::tr("From the end");
    case SplitKind::Group:
        return Wording::tr("By whole groups");
    }
    return {};
}

QString label(EqualRows equalRows)
{
    switch (equalRows) {
    case EqualRows::Together:
        return Wording::tr("Keep on one side");
    case EqualRows::Apart:
        return Wording::tr("Split like any others");
    }
    return {};
}

QString label(Role role)
{
    switch (role) {
    case Role::Input:
        return Wording::tr("input");
    case Role::Target:
        return Wording::tr("target");
    case Role::Ignored:
        return Wording::tr("ignored");
    }
    return {};
}

QString label(ColumnType type)
{
    switch (type) {
    case ColumnType::Number:
        return Wording::tr("number");
    case ColumnType::Category:
        return Wording::tr("category");
    case ColumnType::Text:
        return Wording::tr("text");
    case ColumnType::Time:
        return Wording::tr("time");
    case ColumnType::Empty:
        return Wording::tr("empty");
    }
    return {};
}

QString label(Phase phase)
{
    switch (phase) {
    case Phase::Preparing:
        return Wording::tr("preparing the devices");
    case Phase::Validating:
        return Wording::tr("choosing the weight decay");
    case Phase::Fitting:
        return Wording::tr("fitting");
    case Phase::Quenching:
        return Wording::tr("quenching");
    }
    return {};
}

QString label(Outcome outcome)
{
    switch (outcome) {
    case Outcome::Finished:
        return Wording::tr("Finished");
    case Outcome::Reached:
        return Wording::tr("Reached the error");
    case Outcome::Stopped:
        return Wording::tr("Stopped");
    case Outcome::Diverged:
        return Wording::tr("Diverged");
    }
    return {};
}

QString activationLabel(const std::string& text)
{
    try {
        return toQString(displayName(Expression::parse(text)));
    } catch (const InputError&) {
        return toQString(text);
    }
}

QString activationsLabel(const Topology& topology)
{
    QStringList names;
    for (std::size_t layer = 0; layer + 1 < topology.layers.size(); ++layer)
        names << toQString(displayName(topology.layers[layer].activation));
    names.removeDuplicates();
    return names.isEmpty() ? Wording::tr("linear") : names.join(", ");
}

QString levelLabel(const std::string& level)
{
    return level.empty() ? Wording::tr("(missing)") : toQString(level);
}

QString formatScore(const Metrics& metrics, Loss loss, std::optional<std::size_t> target)
{
    if (!std::isnan(metrics.accuracy))
        return formatPercent(metrics.accuracy, 1);
    const Errors& errors = target && *target < metrics.targets.size() ? metrics.targets[*target] : metrics.overall;
    const double error = loss == Loss::Max ? errors.maxError : errors.rmse;
    const QString text = std::isinf(error) ? QStringLiteral("∞") : formatNumber(error);
    return !target && metrics.targets.size() > 1 ? Wording::tr("%1 pooled").arg(text) : text;
}

QStringList verdictOf(const Run& run)
{
    QStringList sentences = toQStrings(scoreWarnings(run)) << toQString(linearModelRemark(run));
    sentences.removeAll(QString());
    return sentences;
}

QString runName(const Run& run)
{
    return run.name.empty() ? activationsLabel(run.model.topology) : toQString(run.name);
}

QStringList warningsOf(const Run& run)
{
    QStringList warnings = verdictOf(run) + toQStrings(run.summary.warnings);
    warnings.removeDuplicates();
    std::ranges::transform(warnings, warnings.begin(), inWindowTerms);
    return warnings;
}

QString formatValue(const Feature& feature, double value)
{
    if (feature.isTime && std::isfinite(value))
        return toQString(timeText(std::round(value)));
    return feature.isCategory() && std::isfinite(value) ? levelLabel(feature.levels.at(static_cast<std::size_t>(value)))
                                                        : formatNumber(value, 5);
}

QString describe(const Run& run)
{
    const TrainingSummary& summary = run.summary;
    return joinDetails({Wording::tr("%1 after %2 s").arg(label(summary.outcome), formatNumber(summary.seconds, 2)),
                        label(run.options.trainer), Wording::tr("%1 rounds").arg(formatCount(summary.rounds)),
                        Wording::tr("weight decay %1").arg(formatNumber(summary.weightDecay, 2))});
}

} // namespace lehr
