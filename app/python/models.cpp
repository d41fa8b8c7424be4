// What a trained model is and does.
#include "app/python/binding.h"
#include "core/model/headline.h"
#include "core/model/names.h"
#include "core/model/verdict.h"

#include <lehr/error.h>

namespace lehr::python {
namespace {

using Matrix = nb::ndarray<nb::numpy, double, nb::ndim<2>>;

Matrix matrixOf(std::vector<double> values, std::size_t width)
{
    auto* owned = new std::vector(std::move(values));
    const nb::capsule owner(owned, [](void* held) noexcept { delete static_cast<std::vector<double>*>(held); });
    return {owned->data(), {owned->size() / width, width}, owner};
}

std::string describeModel(const HeldProject& held)
{
    const Run& run = held.run();
    const Encoding& encoding = run.model.encoding;
    const Headline headline = headlineOf(run.summary.scores, run.summary.baselines, encoding, run.summary.loss);
    Json json{{"report", runJson(run)},
              {"headline", headline.result + ' ' + headline.comparison},
              {"classes", encoding.targets.front().levels},
              {"has_lags", static_cast<bool>(encoding.lookback)},
              {"threshold", run.model.threshold ? Json(*run.model.threshold) : Json()},
              {"history", Json::array()}};
    for (const Feature& column : encoding.inTableColumns().inputs)
        json["columns"].push_back({{"name", column.name}, {"is_category", column.isCategory()}});
    for (const HistoryPoint& point : run.history)
        json["history"].push_back({{"seconds", point.seconds},
                                   {"round", point.round},
                                   {"energy", point.energy},
                                   {"validation_energy", point.validationEnergy},
                                   {"temperature", point.temperature}});
    const RunSettings settings = settingsOf(run);
    json["settings"] = Json::object();
    for (const Setting* setting : allSettings()) {
        if (setting->name && setting->key && !hasDefaultValue(*setting, settings))
            json["settings"][setting->name] = givenTextsOf(*setting, settings);
    }
    return withWarnings(json, warningsOf(run));
}

/// The predictions; each row's intervals, or its set of classes; and the warnings.
nb::tuple predictTable(const HeldProject& held, const Table& table, std::optional<double> interval, bool runsFreely)
{
    Predictions predictions;
    std::vector<double> ends;
    {
        const nb::gil_scoped_release unlocked;
        predictions = predict(held.project, table, {.interval = interval, .runsFreely = runsFreely});
        ends = std::move(predictions.ends)
                   .value_or(std::vector<double>(predictions.leastInSet ? predictions.values.size() : 0));
        for (std::size_t row = 0; predictions.leastInSet && row < predictions.rowCount(); ++row) {
            for (const std::size_t level : predictions.setOf(row))
                ends[row * predictions.width + level] = 1;
        }
    }
    return nb::make_tuple(matrixOf(std::move(predictions.values), predictions.width),
                          matrixOf(std::move(ends), predictions.width * (predictions.leastInSet ? 1 : 2)),
                          withWarnings({}, predictions.warnings));
}

std::string predictColumns(const HeldProject& held,
                           const std::vector<nb::ndarray<nb::ro, nb::ndim<1>, nb::device::cpu>>& columns,
                           const nb::ndarray<double, nb::ndim<2>, nb::c_contig, nb::device::cpu>& outputs)
{
    const Encoding& encoding = held.run().model.encoding;
    std::vector<ColumnView> views;
    for (const auto& column : columns) {
        if (column.size() == outputs.shape(0) && column.dtype() == nb::dtype<float>())
            views.push_back({static_cast<const float*>(column.data()), column.stride(0)});
        else if (column.size() == outputs.shape(0) && column.dtype() == nb::dtype<double>())
            views.push_back({static_cast<const double*>(column.data()), column.stride(0)});
    }
    if (views.size() != encoding.inputs.size() || std::cmp_not_equal(outputs.shape(1), encoding.predictionWidth()))
        throw InputError("The arrays do not suit the model.");
    const nb::gil_scoped_release unlocked;
    return withWarnings({}, held.predictor->predict(views, {outputs.data(), outputs.size()}));
}

std::pair<nb::bytes, std::string> exportAs(const HeldProject& held, const std::string& request)
{
    const Json given = Json::parse(request);
    ExportOptions options{parseName<ExportFormat>(given["format"].get<std::string>(), "The format"), given["name"],
                          given["clamp"], given["self_test"]};
    if (given.contains("interval"))
        options.interval = given["interval"].get<double>();
    if (given.contains("chip"))
        options.chip = parseName<Chip>(given["chip"].get<std::string>(), "The chip");
    const Export exported = exportModel(held.project, options);
    return {nb::bytes(exported.content.data(), exported.content.size()),
            withWarnings(exportJson(exported, options), exported.warnings)};
}

std::string optimiseInputs(const HeldProject& held, const std::string& request, Watch& watch)
{
    const Json given = Json::parse(request);
    SearchRequest search{given["minimise"], given["maximise"], given["aim"],        given["require"],
                         given["fix"],      given["range"],    given["fractional"], given["anywhere"]};
    if (given.contains("interval"))
        search.interval = given["interval"].get<double>();
    search.seed = given["seed"];
    const Optimum optimum = optimise(held.project, search, watch.token());
    return withWarnings(optimumJson(held.run().model.encoding, optimum), optimum.warnings);
}

} // namespace

void bindModels(nb::class_<HeldProject>& project)
{
    project.def("has_model", [](const HeldProject& held) { return held.project.current() != nullptr; });
    project.def("with_run", [](const HeldProject& held, int number) {
        Project chosen = held.project;
        chosen.currentRun = indexOfRun(chosen, number);
        if (chosen.currentRun < 0)
            throw InputError("The project has no run " + std::to_string(number) + '.');
        return HeldProject(std::move(chosen));
    });
    project.def("describe", describeModel);
    project.def("predict", predictTable, nb::arg("table"), nb::arg("interval").none(), nb::arg("runs_freely"));
    project.def("predict_columns", predictColumns, nb::arg("columns"), nb::arg("outputs").noconvert());
    project.def(
        "evaluate",
        [](const HeldProject& held, const Table& table) {
            const Assessment assessment = evaluate(held.project, table);
            return withWarnings(assessmentJson(assessment, held.run().model.encoding), assessment.warnings);
        },
        WithoutLock());
    project.def("export", exportAs);
    project.def("optimise", optimiseInputs, WithoutLock());
}

} // namespace lehr::python
