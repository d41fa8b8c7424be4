#include "core/export/onnx_graph.h"
#include "core/export/stored_layer.h"
#include "core/export/writers.h"

#include <lehr/error.h>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace lehr {
namespace {

using OnnxValue = OnnxGraph::Value;

bool allEqual(const std::vector<float>& values, float value)
{
    return std::ranges::all_of(values, [&](float each) { return each == value; });
}

/// `chosen` in the columns where the mask is 1, and `others` in the rest.
OnnxValue chooseColumns(OnnxGraph& graph, const std::vector<float>& mask, const OnnxValue& chosen,
                        const OnnxValue& others)
{
    return graph.node("Where", {graph.constant(mask, onnx::TensorProto::BOOL), chosen, others});
}

/// Each neuron gets a copy of its input, and then all are treated at once, as encodingTapes() treats each.
OnnxValue encodeOnnxInputs(OnnxGraph& graph, const ExportPlan& plan, const OnnxValue& inputs)
{
    std::vector<float> columns, levels, isCategory, isLog, lows, highs, centres, factors, shifts;
    for (std::size_t index = 0; index < plan.inputs.size(); ++index) {
        const Feature& input = plan.model.encoding.inputs[index];
        const InputScaling& scaling = plan.inputs[index];
        for (int level = 0; level < input.width(); ++level) {
            columns.push_back(index);
            levels.push_back(level);
            isCategory.push_back(input.isCategory() ? 1 : 0);
            isLog.push_back(input.isLog ? 1 : 0);
            lows.push_back(scaling.low);
            highs.push_back(scaling.high);
            centres.push_back(scaling.centre);
            factors.push_back(scaling.factor);
            shifts.push_back(scaling.shift);
        }
    }
    const OnnxValue copies =
        columns.size() == plan.inputs.size()
            ? inputs
            : graph.node("Gather", {inputs, graph.constant(columns, onnx::TensorProto::INT64)}, "axis", 1);
    OnnxValue held = copies;
    if (plan.options.clamp)
        held = graph.node("Min", {graph.node("Max", {held, graph.constant(lows)}), graph.constant(highs)});
    const OnnxValue centre = graph.constant(centres);
    OnnxValue x = graph.node("Sub", {held, centre});
    if (!allEqual(isLog, 0))
        x = chooseColumns(graph, isLog, graph.node("Log", {graph.node("Div", {held, centre})}), x);
    x = graph.node("Mul", {x, graph.constant(factors)});
    if (!allEqual(shifts, 0))
        x = graph.node("Add", {x, graph.constant(shifts)});
    if (plan.model.encoding.missing == MissingInputs::Mean)
        x = graph.node("Where", {graph.node("IsNaN", {copies}), graph.scalar(0), x});
    if (!allEqual(isCategory, 0))
        x = chooseColumns(graph, isCategory, graph.toFloat(graph.node("Equal", {copies, graph.constant(levels)})), x);
    return x;
}

OnnxValue runOnnxNetwork(OnnxGraph& graph, const Model& model, std::size_t member, OnnxValue x)
{
    for (std::size_t layer = 0; layer < model.topology.layers.size(); ++layer) {
        const StoredLayer stored(model, member, layer);
        const bool isFloat = model.format == WeightFormat::Float;
        OnnxValue weights = graph.constant(stored.weights, isFloat ? onnx::TensorProto::FLOAT : onnx::TensorProto::INT8,
                                           {stored.width, stored.fanIn});
        if (!isFloat)
            weights = graph.node("Mul", {graph.toFloat(weights), graph.scalar(stored.scale)});
        x = graph.node("Gemm", {x, weights, graph.constant(stored.biases)}, "transB", 1);
        x = graph.apply(model.topology.layers[layer].activation.valueTape(), x);
    }
    return model.topology.softmax ? graph.node("Softmax", {x}, "axis", 1) : x;
}

OnnxValue decodeOnnxOutputs(OnnxGraph& graph, const Encoding& encoding, OnnxValue y)
{
    std::vector<float> scales, centres, isLog;
    for (const Feature& target : encoding.targets) {
        scales.push_back(target.scale);
        centres.push_back(target.decode(0));
        isLog.push_back(target.isLog ? 1 : 0);
    }
    y = graph.node("Mul", {y, graph.constant(scales)});
    const OnnxValue centre = graph.constant(centres);
    OnnxValue linear = graph.node("Add", {y, centre});
    if (allEqual(isLog, 0))
        return linear;
    return chooseColumns(graph, isLog, graph.node("Mul", {graph.node("Exp", {y}), centre}), linear);
}

void declareBatch(onnx::ValueInfoProto& value, const std::string& name, std::size_t width)
{
    value.set_name(name);
    onnx::TypeProto::Tensor& tensor = *value.mutable_type()->mutable_tensor_type();
    tensor.set_elem_type(onnx::TensorProto::FLOAT);
    tensor.mutable_shape()->add_dim()->set_dim_param("batch");
    tensor.mutable_shape()->add_dim()->set_dim_value(static_cast<std::int64_t>(width));
}

void addOnnxMetadata(onnx::ModelProto& file, const ExportPlan& plan)
{
    nlohmann::ordered_json lists;
    for (std::size_t index = 0; index < plan.inputs.size(); ++index) {
        const InputScaling& scaling = plan.inputs[index];
        lists["input_names"].push_back(plan.model.encoding.inputs[index].name);
        lists["input_levels"].push_back(plan.model.encoding.inputs[index].levels);
        lists["input_ranges"].push_back({scaling.low, scaling.high});
        lists["input_origins"].push_back(scaling.origin);
    }
    for (const Feature& target : plan.model.encoding.targets)
        lists["target_names"].push_back(target.name);
    lists["class_names"] = plan.model.encoding.targets.front().levels;
    for (const auto& list : lists.items()) {
        onnx::StringStringEntryProto& entry = *file.add_metadata_props();
        entry.set_key(list.key());
        entry.set_value(list.value().dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace));
    }
}

} // namespace

std::string writeOnnxModel(const ExportPlan& plan)
{
    if (plan.weightBytes() > std::numeric_limits<int>::max() / 10 * 9)
        throw InputError("The model is too large for an ONNX file, which holds at most 2 GB.");
    const Model& model = plan.model;
    onnx::ModelProto file;
    file.set_ir_version(onnx::IR_VERSION_2020_5_8); // The oldest that has this operator set.
    file.add_opset_import()->set_version(OnnxGraph::operatorSet);
    file.set_producer_name("Lehr");
    file.set_doc_string(plan.comment(""));
    addOnnxMetadata(file, plan);
    onnx::GraphProto& proto = *file.mutable_graph();
    proto.set_name(plan.options.name);
    declareBatch(*proto.add_input(), "inputs", plan.inputs.size());
    declareBatch(*proto.add_output(), "outputs", model.topology.outputCount());

    OnnxGraph graph(proto);
    const OnnxValue encoded = encodeOnnxInputs(graph, plan, "inputs");
    std::vector<OnnxValue> members(model.members.size());
    for (std::size_t member = 0; member < members.size(); ++member)
        members[member] = runOnnxNetwork(graph, model, member, encoded);
    const OnnxValue mean = members.size() > 1 ? graph.node("Mean", members) : members.front();
    if (!plan.isClassifier())
        decodeOnnxOutputs(graph, model.encoding, mean);
    proto.mutable_node()->rbegin()->set_output(0, "outputs");
    return file.SerializeAsString();
}

} // namespace lehr
