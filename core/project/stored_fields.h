#pragma once

#include "core/model/project.h"

#include <tuple>

namespace lehr {

template <typename Struct, typename Value>
struct StoredField {
    const char* key;
    Value Struct::* member;
};

template <typename Struct, typename Value>
constexpr StoredField<Struct, Value> stored(const char* key, Value Struct::* member)
{
    return {key, member};
}

/// The members of a struct that a project file holds, under keys that are a promise. To store another, add its line:
/// where a file lacks the key, the member keeps its default. Settings have their keys in the table of settings.
template <typename Struct>
inline constexpr std::nullptr_t storedFields = nullptr;

// clang-format off
template <> inline constexpr auto storedFields<Remedy> = std::tuple{
    stored("purpose", &Remedy::purpose),
    stored("setting", &Remedy::setting),
    stored("value", &Remedy::value),
};

template <> inline constexpr auto storedFields<Warning> = std::tuple{
    stored("code", &Warning::code),
    stored("text", &Warning::text),
    stored("columns", &Warning::columns),
    stored("remedy", &Warning::remedy),
};

template <> inline constexpr auto storedFields<ImageSize> = std::tuple{
    stored("width", &ImageSize::width),
    stored("height", &ImageSize::height),
};
template <> inline constexpr auto storedFields<Notation> = std::tuple{
    stored("decimal", &Notation::decimal),
    stored("date_order", &Notation::dateOrder),
    stored("short_times", &Notation::shortTimes),
    stored("zone_minutes", &Notation::zoneMinutes),
    stored("has_local_times", &Notation::hasLocalTimes),
    stored("unit", &Notation::unit),
    stored("has_prefixes", &Notation::hasPrefixes),
    stored("missing_values", &Notation::missingValues),
};

template <> inline constexpr auto storedFields<TableLink> = std::tuple{
    stored("path", &TableLink::path),
    stored("reading", &TableLink::reading),
    stored("fingerprint", &TableLink::fingerprint),
};

template <> inline constexpr auto storedFields<Doubt> = std::tuple{
    stored("text", &Doubt::text),
    stored("column", &Doubt::column),
    stored("only_moves_target", &Doubt::onlyMovesTarget),
};

template <> inline constexpr auto storedFields<RunRows> = std::tuple{
    stored("fingerprint", &RunRows::fingerprint),
    stored("split", &RunRows::split),
    stored("inherited", &RunRows::isInherited),
    stored("condition", &RunRows::condition),
};

template <> inline constexpr auto storedFields<ClassCounts> = std::tuple{
    stored("rows", &ClassCounts::rows),
    stored("predicted", &ClassCounts::predicted),
    stored("right", &ClassCounts::right),
};

template <> inline constexpr auto storedFields<Feature> = std::tuple{
    stored("name", &Feature::name),
    stored("levels", &Feature::levels),
    stored("is_log", &Feature::isLog),
    stored("period", &Feature::period),
    stored("has_zero_floor", &Feature::hasZeroFloor),
    stored("is_embedded", &Feature::isEmbedded),
    stored("flags_missing", &Feature::flagsMissing),
    stored("is_unread", &Feature::isUnread),
    stored("direction", &Feature::direction),
    stored("offset", &Feature::offset),
    stored("scale", &Feature::scale),
    stored("minimum", &Feature::minimum),
    stored("maximum", &Feature::maximum),
    stored("column", &Feature::column),
    stored("is_time", &Feature::isTime),
    stored("notation", &Feature::notation),
    stored("unit", &Feature::unit),
};
template <> inline constexpr auto storedFields<BoundVector> = std::tuple{
    stored("kind", &BoundVector::kind),
    stored("width", &BoundVector::width),
    stored("crossed", &BoundVector::crossed),
};
template <> inline constexpr auto storedFields<DerivedInput> = std::tuple{
    stored("feature", &DerivedInput::feature),
    stored("formula", &DerivedInput::formula),
};
template <> inline constexpr auto storedFields<InputHabit> = std::tuple{
    stored("typical", &InputHabit::typical),
    stored("is_whole", &InputHabit::isWhole),
    stored("levels", &InputHabit::levels),
    stored("shares", &InputHabit::shares),
};
template <> inline constexpr auto storedFields<OccupiedCells> = std::tuple{
    stored("along", &OccupiedCells::along),
    stored("across", &OccupiedCells::across),
    stored("lines", &OccupiedCells::lines),
};
template <> inline constexpr auto storedFields<RowCluster> = std::tuple{
    stored("centre", &RowCluster::centre),
    stored("whitening", &RowCluster::whitening),
};
template <> inline constexpr auto storedFields<Domain> = std::tuple{
    stored("inputs", &Domain::inputs),
    stored("grids", &Domain::grids),
    stored("clustered", &Domain::clustered),
    stored("clusters", &Domain::clusters),
    stored("limits", &Domain::limits),
};
template <> inline constexpr auto storedFields<Calibration> = std::tuple{
    stored("scores", &Calibration::scores),
    stored("noise_inputs", &Calibration::noiseInputs),
    stored("noise_width", &Calibration::noiseWidth),
    stored("noise_weights", &Calibration::noiseWeights),
};
template <> inline constexpr auto storedFields<Lookback> = std::tuple{
    stored("lags", &Lookback::lags),
    stored("horizon", &Lookback::horizon),
    stored("sources", &Lookback::sources),
    stored("series_column", &Lookback::seriesColumn),
    stored("time_column", &Lookback::timeColumn),
    stored("step", &Lookback::step),
};
template <> inline constexpr auto storedFields<Encoding> = std::tuple{
    stored("task", &Encoding::task),
    stored("inputs", &Encoding::inputs),
    stored("targets", &Encoding::targets),
    stored("missing", &Encoding::missing),
    stored("column_count", &Encoding::columnCount),
    stored("has_header", &Encoding::hasHeader),
    stored("image", &Encoding::image),
    stored("bound", &Encoding::bound),
    stored("derived", &Encoding::derived),
    stored("lookback", &Encoding::lookback),
};
template <> inline constexpr auto storedFields<Layer> = std::tuple{
    stored("width", &Layer::width),
    stored("activation", &Layer::activation),
};
template <> inline constexpr auto storedFields<Curve> = std::tuple{
    stored("input", &Curve::input),
    stored("knots", &Curve::knots),
    stored("origin", &Curve::origin),
};
template <> inline constexpr auto storedFields<Embedding> = std::tuple{
    stored("input", &Embedding::input),
    stored("levels", &Embedding::levels),
};
template <> inline constexpr auto storedFields<InputStage> = std::tuple{
    stored("curves", &InputStage::curves),
    stored("embeddings", &InputStage::embeddings),
    stored("embedding_width", &InputStage::embeddingWidth),
    stored("indirect", &InputStage::indirect),
};
template <> inline constexpr auto storedFields<Topology> = std::tuple{
    stored("input_count", &Topology::inputCount),
    stored("layers", &Topology::layers),
    stored("softmax", &Topology::softmax),
    stored("has_input_scales", &Topology::hasInputScales),
    stored("stage", &Topology::stage),
    stored("directions", &Topology::directions),
};
template <> inline constexpr auto storedFields<Upbringing> = std::tuple{
    stored("fold", &Upbringing::fold),
    stored("weight_decay", &Upbringing::weightDecay),
};
template <> inline constexpr auto storedFields<NetworkGroup> = std::tuple{
    stored("topology", &NetworkGroup::topology),
    stored("upbringings", &NetworkGroup::upbringings),
};
template <> inline constexpr auto storedFields<Model> = std::tuple{
    stored("encoding", &Model::encoding),
    stored("groups", &Model::groups),
    stored("format", &Model::format),
    stored("threshold", &Model::threshold),
};
template <> inline constexpr auto storedFields<Errors> = std::tuple{
    stored("rmse", &Errors::rmse),
    stored("mae", &Errors::mae),
    stored("max_error", &Errors::maxError),
    stored("r2", &Errors::r2),
};
template <> inline constexpr auto storedFields<ErrorProfile> = std::tuple{
    stored("sizes", &ErrorProfile::sizes),
    stored("bias", &ErrorProfile::bias),
    stored("independent_rows", &ErrorProfile::independentRows),
};

template <> inline constexpr auto storedFields<Metrics> = std::tuple{
    stored("rows", &Metrics::rows),
    stored("overall", &Metrics::overall),
    stored("targets", &Metrics::targets),
    stored("accuracy", &Metrics::accuracy),
    stored("log_loss", &Metrics::logLoss),
    stored("classes", &Metrics::classes),
    stored("coverage", &Metrics::coverage),
    stored("profiles", &Metrics::profiles),
};
template <> inline constexpr auto storedFields<Scores> = std::tuple{
    stored("training", &Scores::training),
    stored("held_out", &Scores::heldOut),
    stored("excluded_rows", &Scores::excludedRows),
};
template <> inline constexpr auto storedFields<Baselines> = std::tuple{
    stored("constant", &Baselines::constant),
    stored("linear", &Baselines::linear),
    stored("persistence", &Baselines::persistence),
};
template <> inline constexpr auto storedFields<FreeRunScores> = std::tuple{
    stored("model", &FreeRunScores::model),
    stored("linear", &FreeRunScores::linear),
};
template <> inline constexpr auto storedFields<DeviceShare> = std::tuple{
    stored("id", &DeviceShare::id),
    stored("name", &DeviceShare::name),
    stored("share", &DeviceShare::share),
    stored("evaluations_per_second", &DeviceShare::evaluationsPerSecond),
    stored("note", &DeviceShare::note),
};
template <> inline constexpr auto storedFields<RecipeScore> = std::tuple{
    stored("recipe", &RecipeScore::recipe),
    stored("validation", &RecipeScore::validation),
    stored("members", &RecipeScore::members),
};
template <> inline constexpr auto storedFields<TrainingSummary> = std::tuple{
    stored("outcome", &TrainingSummary::outcome),
    stored("scores", &TrainingSummary::scores),
    stored("baselines", &TrainingSummary::baselines),
    stored("free_run", &TrainingSummary::freeRun),
    stored("seconds", &TrainingSummary::seconds),
    stored("build_seconds", &TrainingSummary::buildSeconds),
    stored("evaluations", &TrainingSummary::evaluations),
    stored("rounds", &TrainingSummary::rounds),
    stored("population", &TrainingSummary::population),
    stored("loss", &TrainingSummary::loss),
    stored("weight_decay", &TrainingSummary::weightDecay),
    stored("method", &TrainingSummary::method),
    stored("devices", &TrainingSummary::devices),
    stored("warnings", &TrainingSummary::warnings),
    stored("recipe", &TrainingSummary::recipe),
    stored("candidates", &TrainingSummary::candidates),
    stored("validation", &TrainingSummary::validation),
};
template <> inline constexpr auto storedFields<HistoryPoint> = std::tuple{
    stored("seconds", &HistoryPoint::seconds),
    stored("round", &HistoryPoint::round),
    stored("phase", &HistoryPoint::phase),
    stored("reheats", &HistoryPoint::reheats),
    stored("energy", &HistoryPoint::energy),
    stored("validation_energy", &HistoryPoint::validationEnergy),
    stored("temperature", &HistoryPoint::temperature),
    stored("spread_low", &HistoryPoint::spreadLow),
    stored("spread_high", &HistoryPoint::spreadHigh),
    stored("accuracy", &HistoryPoint::accuracy),
    stored("reconstruction_error", &HistoryPoint::reconstructionError),
};
template <> inline constexpr auto storedFields<Run> = std::tuple{
    stored("number", &Run::number),
    stored("name", &Run::name),
    stored("note", &Run::note),
    stored("ended_at", &Run::endedAt),
    stored("table_name", &Run::tableName),
    stored("data", &Run::data),
    stored("design", &Run::design),
    stored("options", &Run::options),
    stored("summary", &Run::summary),
    stored("model", &Run::model),
    stored("steered", &Run::wasSteered),
    stored("trained_on", &Run::wasTrainedOn),
    stored("distilled", &Run::wasDistilled),
    stored("minimised_free_run", &Run::minimisedFreeRun),
    stored("rows", &Run::rows),
};
template <> inline constexpr auto storedFields<TargetTolerance> = std::tuple{
    stored("target", &TargetTolerance::target),
    stored("error", &TargetTolerance::error),
};
template <> inline constexpr auto storedFields<StudySettings> = std::tuple{
    stored("subject", &StudySettings::subject),
    stored("activations", &StudySettings::activations),
    stored("topologies", &StudySettings::topologies),
    stored("trainers", &StudySettings::trainers),
    stored("crossed_topologies", &StudySettings::crossedTopologies),
    stored("seeds", &StudySettings::seeds),
    stored("metric", &StudySettings::metric),
    stored("seconds", &StudySettings::seconds),
    stored("rounds", &StudySettings::rounds),
    stored("steps", &StudySettings::steps),
    stored("tolerance", &StudySettings::tolerance),
    stored("target_tolerances", &StudySettings::targetTolerances),
    stored("chip", &StudySettings::chip),
    stored("flash_budget", &StudySettings::flashBudget),
    stored("cycle_budget", &StudySettings::cycleBudget),
};
template <> inline constexpr auto storedFields<CurvePoint> = std::tuple{
    stored("position", &CurvePoint::position),
    stored("energy", &CurvePoint::energy),
};
template <> inline constexpr auto storedFields<Trial> = std::tuple{
    stored("seed", &Trial::seed),
    stored("failure", &Trial::failure),
    stored("training_error", &Trial::trainingError),
    stored("validation_error", &Trial::validationError),
    stored("held_out_error", &Trial::heldOutError),
    stored("seconds", &Trial::seconds),
    stored("weight_decay", &Trial::weightDecay),
    stored("device", &Trial::device),
    stored("curve", &Trial::curve),
    stored("validation_bound", &Trial::validationBound),
};
template <> inline constexpr auto storedFields<ChipCost> = std::tuple{
    stored("flash_bytes", &ChipCost::flashBytes),
    stored("ram_bytes", &ChipCost::ramBytes),
    stored("cycles", &ChipCost::cycles),
};
template <> inline constexpr auto storedFields<InferenceCost> = std::tuple{
    stored("weights", &InferenceCost::weights),
    stored("bytes", &InferenceCost::bytes),
    stored("multiply_adds", &InferenceCost::multiplyAdds),
    stored("operations", &InferenceCost::operations),
    stored("chip", &InferenceCost::chip),
};
template <> inline constexpr auto storedFields<StudyEntry> = std::tuple{
    stored("name", &StudyEntry::name),
    stored("design", &StudyEntry::design),
    stored("options", &StudyEntry::options),
    stored("cost", &StudyEntry::cost),
    stored("moves", &StudyEntry::moves),
    stored("trials", &StudyEntry::trials),
    stored("spare_trials", &StudyEntry::spareTrials),
};
template <> inline constexpr auto storedFields<Find> = std::tuple{
    stored("activation", &Find::activation),
    stored("error", &Find::error),
    stored("operations", &Find::operations),
    stored("is_preset", &Find::isPreset),
};
template <> inline constexpr auto storedFields<Discovery> = std::tuple{
    stored("front", &Discovery::front),
    stored("finalists", &Discovery::finalists),
    stored("error_name", &Discovery::errorName),
    stored("candidates", &Discovery::candidates),
    stored("seconds", &Discovery::seconds),
};
template <> inline constexpr auto storedFields<Study> = std::tuple{
    stored("settings", &Study::settings),
    stored("data", &Study::data),
    stored("task", &Study::task),
    stored("target_count", &Study::targetCount),
    stored("entries", &Study::entries),
    stored("training_rows", &Study::trainingRows),
    stored("validation_rows", &Study::validationRows),
    stored("seconds", &Study::seconds),
    stored("warnings", &Study::warnings),
    stored("fingerprint", &Study::fingerprint),
    stored("discovery", &Study::discovery),
    stored("label", &Study::label),
};
template <> inline constexpr auto storedFields<Column> = std::tuple{
    stored("name", &Column::name),
    stored("type", &Column::type),
    stored("labels", &Column::labels),
    stored("spellings", &Column::spellings),
    stored("notation", &Column::notation),
};
template <> inline constexpr auto storedFields<Table> = std::tuple{
    stored("name", &Table::name),
    stored("columns", &Table::columns),
    stored("has_header", &Table::hasHeader),
    stored("declared_targets", &Table::declaredTargets),
    stored("warnings", &Table::warnings),
    stored("image", &Table::image),
    stored("has_label_file", &Table::hasLabelFile),
    stored("doubts", &Table::doubts),
    stored("unusable_rows", &Table::unusableRows),
};
template <> inline constexpr auto storedFields<Scenario> = std::tuple{
    stored("name", &Scenario::name),
    stored("numbers", &Scenario::numbers),
    stored("labels", &Scenario::labels),
};

template <> inline constexpr auto storedFields<Project> = std::tuple{
    stored("data", &Project::data),
    stored("design", &Project::design),
    stored("options", &Project::options),
    stored("study", &Project::study),
    stored("current_run", &Project::currentRun),
    stored("last_run_number", &Project::lastRunNumber),
    stored("table_file", &Project::tableLink),
    stored("test_table_file", &Project::testTableLink),
    stored("scenarios", &Project::scenarios),
};
// clang-format on

} // namespace lehr
