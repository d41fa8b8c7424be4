#include "ui/document/wording.h"

#include "core/expr/presets.h"
#include "core/model/verdict.h"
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
        return Wording::tr("finding the best smoothness");
    case Phase::Fitting:
        return Wording::tr("training the model");
    case Phase::Quenching:
        return Wording::tr("fine-tuning");
    case Phase::Racing:
        return Wording::tr("trying network designs");
    case Phase::Pretraining:
        return Wording::tr("pre-training");
    }
    return {};
}

QString explain(Phase phase)
{
    switch (phase) {
    case Phase::Preparing:
        return Wording::tr("Preparing the devices: the driver compiles Lehr's program for them.");
    case Phase::Validating:
        return Wording::tr("Finding the best smoothness: networks with different weight decays are tested on rows that "
                           "they did not learn from.");
    case Phase::Fitting:
        return Wording::tr("Training the model: its steps get smaller as the temperature falls.");
    case Phase::Quenching:
        return Wording::tr("Fine-tuning the best network with second-order steps, such as Levenberg-Marquardt.");
    case Phase::Racing:
        return Wording::tr(
            "Trying network designs: each is trained briefly, and tested on rows that it did not learn from.");
    case Phase::Pretraining:
        return Wording::tr(
            "Pre-training: each hidden layer in turn learns to reconstruct its inputs. The dotted line is its error.");
    }
    return {};
}

QString label(Outcome outcome)
{
    switch (outcome) {
    case Outcome::Finished:
        return Wording::tr("Finished");
    case Outcome::Reached:
        return Wording::tr("Reached the error goal");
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

QString runName(const Run& run)
{
    return !run.name.empty()                                       ? toQString(run.name)
           : run.model.isRaced() && run.design.activations.empty() ? Wording::tr("automatic")
                                                                   : activationsLabel(run.model.lead().topology);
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

QString cycleLabel(double period)
{
    return period > 0 ? QObject::tr("repeats every %1").arg(formatNumber(period, 6)) : QString();
}

} // namespace lehr
