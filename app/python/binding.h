#pragma once

#include "app/results/run_json.h"
#include "core/compute/predictor.h"

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <mutex>

// The module lehr._core. It only translates between Python and the verbs, and the package beside it is its only user.
namespace lehr::python {

namespace nb = nanobind;

using WithoutLock = nb::call_guard<nb::gil_scoped_release>;
using GivenTexts = std::map<std::string, std::vector<std::string>>;

/// A project that Python holds. It never changes: each verb gives a new one.
struct HeldProject {
    explicit HeldProject(Project held);

    [[nodiscard]] const Run& run() const { return *modelOf(project); }

    Project project;
    std::shared_ptr<Predictor> predictor; // Of the current run, so that a device is chosen once. May be null.
};

/// Joins the thread that does some work to the Python thread that shows it and may stop it.
class Watch {
public:
    void stop() { m_stop.request_stop(); }
    [[nodiscard]] std::stop_token token() const { return m_stop.get_token(); }
    void report(Json progress);
    /// As JSON, and null before the first report.
    [[nodiscard]] std::string latest();

private:
    std::stop_source m_stop;
    std::mutex m_mutex;
    Json m_latest;
};

[[nodiscard]] std::string textOf(const Json& json);
/// Each with its `code`, `text` and `columns`.
[[nodiscard]] Json warningsJson(const Warnings& warnings);
/// The result, with its warnings under the key "warnings".
[[nodiscard]] std::string withWarnings(Json result, const Warnings& warnings);

void bindTables(nb::module_& module);
void bindTraining(nb::module_& module, nb::class_<HeldProject>& project);
void bindModels(nb::class_<HeldProject>& project);
void bindParts(nb::module_& module, nb::class_<HeldProject>& project);

} // namespace lehr::python
