#include "app/python/binding.h"

#include "core/compute/background.h"
#include "core/compute/device_list.h"
#include "core/data/add_columns.h"
#include "core/model/names.h"
#include "core/settings/setting_text.h"

#include <lehr/error.h>
#include <lehr/lehr.h>

namespace lehr::python {
namespace {

using namespace nb::literals;

/// What a keyword's type is made from.
std::string_view kindOf(const Setting& setting)
{
    RunSettings any;
    const auto nameOfType = []<typename Value>(const Value&) -> std::string_view {
        if constexpr (std::is_same_v<Value, bool>)
            return "bool";
        else if constexpr (std::is_arithmetic_v<Value>)
            return std::is_integral_v<Value> ? "int" : "float";
        else if constexpr (std::is_same_v<Value, std::vector<int>>)
            return "widths";
        else
            return std::is_same_v<Value, Texts> ? "list" : "str";
    };
    return std::visit(
        [&]<typename Value>(const Value* value) {
            if constexpr (IsOptional<Value>)
                return nameOfType(typename Value::value_type());
            else
                return nameOfType(*value);
        },
        setting.member.in(any));
}

/// All but those for reading a file.
std::string settingsJson()
{
    Json list = Json::array();
    for (const SettingGroup& group : std::span(settingGroups()).subspan(1)) {
        for (const Setting& setting : group.settings) {
            if (setting.name)
                list.push_back({{"name", setting.name},
                                {"kind", kindOf(setting)},
                                {"values", valueNameOf(setting)},
                                {"help", fullHelpOf(setting)}});
        }
    }
    return textOf(list);
}

std::string devicesJson()
{
    Json list = Json::array();
    for (const DeviceInfo& device : listDevices())
        list.push_back({{"id", device.id},
                        {"name", device.name},
                        {"driver", device.driver},
                        {"compute_units", device.computeUnits}});
    return textOf(list);
}

} // namespace

HeldProject::HeldProject(Project held)
    : project(std::move(held))
    , predictor(project.current() ? std::make_shared<Predictor>(project.current()->model) : nullptr)
{
}

void Watch::report(Json progress)
{
    const std::scoped_lock lock(m_mutex);
    m_latest = std::move(progress);
}

std::string Watch::latest()
{
    const std::scoped_lock lock(m_mutex);
    return textOf(m_latest);
}

std::string textOf(const Json& json)
{
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json warningsJson(const Warnings& warnings)
{
    Json list = Json::array();
    for (const Warning& warning : warnings)
        list.push_back({{"code", warning.code}, {"text", warning.sentence()}, {"columns", warning.columns}});
    return list;
}

std::string withWarnings(Json result, const Warnings& warnings)
{
    result["warnings"] = warningsJson(warnings);
    return textOf(result);
}

void bindTables(nb::module_& module)
{
    using Numbers = nb::ndarray<const double, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
    using Codes = nb::ndarray<const std::int64_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
    nb::class_<Table>(module, "Table")
        .def(
            "__init__",
            [](Table* table, std::string name, bool hasHeader) {
                new (table) Table{.name = std::move(name), .hasHeader = hasHeader};
            },
            "name"_a, "has_header"_a)
        .def("add_numbers",
             [](Table& table, std::string name, const Numbers& values, bool areTimes) {
                 addNumbers(table, std::move(name), {values.data(), values.data() + values.size()}, areTimes);
             })
        .def("add_labels",
             [](Table& table, std::string name, const Texts& labels, const Codes& codes, bool mayBeFreeText) {
                 addLabels(table, std::move(name), labels, {codes.data(), codes.size()}, mayBeFreeText);
             });
}

} // namespace lehr::python

// NOLINTNEXTLINE(performance-unnecessary-value-param): nanobind's signature.
NB_MODULE(_core, module)
{
    using namespace lehr;
    using namespace lehr::python;
#ifdef LEHR_HAS_OWN_BLAS
    tuneBlas();
#endif
    nb::set_leak_warnings(false);
    const nb::exception<InputError> inputError(module, "InputError", PyExc_ValueError);
    module.attr("version") = LEHR_VERSION;
    module.def("settings", settingsJson);
    module.def("devices", devicesJson, WithoutLock());
    module.def("wait_for_compilers", [] { const BackgroundWaiter waiter; }, WithoutLock());
    nb::class_<Watch>(module, "Watch").def(nb::init<>()).def("stop", &Watch::stop).def("latest", &Watch::latest);
    bindTables(module);
    nb::class_<HeldProject> project(module, "Project");
    bindTraining(module, project);
    bindModels(project);
    bindParts(module, project);
}
