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

/// A column that is computed from some columns of another tensor.
struct ColumnRule {
    Tape tape;
    std::vector<int> columns;
};

OnnxValue gatherColumns(OnnxGraph& graph, const OnnxValue& from, const std::vector<float>& columns)
{
    return graph.node("Gather", {from, graph.constant(columns, onnx::TensorProto::INT64)}, "axis", 1);
}

/// Rules that differ only in their constants share their nodes, so that a wide table does not make a large graph.
OnnxValue applyRules(OnnxGraph& graph, const std::vector<ColumnRule>& rules, const OnnxValue& from)
{
    std::map<std::vector<int>, std::vector<std::size_t>> byForm;
    for (std::size_t index = 0; index < rules.size(); ++index) {
        std::vector<int> form{static_cast<int>(rules[index].columns.size())};
        for (const auto& [op, operands, number] : rules[index].tape.instructions)
            form.insert(form.end(), {static_cast<int>(op), operands[0], operands[1], operands[2],
                                     op == Op::Variable ? static_cast<int>(number) : 0});
        byForm[form].push_back(index);
    }
    std::vector<OnnxValue> parts;
    std::vector<float> places(rules.size());
    for (std::size_t place = 0; const auto& [form, indices] : byForm) {
        std::vector<Tape> tapes;
        std::vector<std::vector<float>> columns(rules[indices.front()].columns.size());
        for (const std::size_t index : indices) {
            tapes.push_back(rules[index].tape);
            places[index] = static_cast<float>(place++);
            for (std::size_t variable = 0; variable < columns.size(); ++variable)
                columns[variable].push_back(static_cast<float>(rules[index].columns[variable]));
        }
        std::vector<OnnxValue> variables(columns.size());
        std::ranges::transform(columns, variables.begin(),
                               [&](const auto& each) { return gatherColumns(graph, from, each); });
        parts.push_back(graph.applyToColumns(tapes, variables));
    }
    return parts.size() == 1 ? parts.front() : gatherColumns(graph, graph.node("Concat", parts, "axis", 1), places);
}

OnnxValue encodeOnnxInputs(OnnxGraph& graph, const ExportPlan& plan, const OnnxValue& inputs)
{
    std::vector<ColumnRule> rules;
    for (int column = 0; const Transform& input : plan.inputs) {
        for (const Neuron& neuron : input.neurons())
            rules.push_back({neuron.tapeOrMissing(), {column}});
        ++column;
    }
    for (const DerivedNeuron& neuron : plan.derived)
        rules.push_back({neuron.tape, neuron.inputs});
    const OnnxValue neurons = applyRules(graph, rules, inputs);
    std::vector<OnnxValue> terms;
    for (const LevelBinder::Term& term : plan.boundTerms) {
        rules.clear();
        for (const Tape& tape : term.tapes)
            rules.push_back({tape, term.neurons});
        terms.push_back(applyRules(graph, rules, neurons));
    }
    return terms.empty() ? neurons : graph.node("Concat", {neurons, graph.node("Sum", terms)}, "axis", 1);
}

/// The input stage of a group's networks, which share its ramps.
class OnnxStage {
public:
    OnnxStage(OnnxGraph& graph, const Topology& topology, const OnnxValue& inputs)
        : m_graph(graph)
        , m_topology(topology)
    {
        const std::vector<int> direct = topology.directInputs();
        if (!direct.empty())
            m_direct = topology.stage.isEmpty() ? inputs : gatherColumns(graph, inputs, {direct.begin(), direct.end()});
        if (!topology.stage.curves.empty())
            addRamps(inputs);
        for (const Embedding& embedding : topology.stage.embeddings) {
            const OnnxValue level = gatherColumns(graph, inputs, {static_cast<float>(embedding.input)});
            const OnnxValue known =
                graph.node("Where", {graph.node("Greater", {level, graph.scalar(0)}), level, graph.scalar(0)});
            m_levels.push_back(graph.node("Cast", {known}, "to", onnx::TensorProto::INT64));
        }
    }

    /// What a network's first layer reads.
    OnnxValue run(const Weights& network)
    {
        std::vector<OnnxValue> parts;
        if (!m_direct.empty())
            parts.push_back(m_direct);
        std::vector<float> heights;
        for (const std::span<const float> own : heightsByCurve(m_topology, network)) {
            heights.insert(heights.end(), own.begin(), own.end());
            heights.resize(heights.size() + m_mostRamps - own.size());
        }
        if (!heights.empty()) {
            const OnnxValue terms = m_graph.node("Mul", {m_ramps, byCurve(heights)});
            parts.push_back(m_graph.node(
                "ReduceSum", {terms, m_graph.constant(std::array{2.0F}, onnx::TensorProto::INT64)}, "keepdims", 0));
        }
        const int width = m_topology.stage.embeddingWidth;
        for (auto level = m_levels.begin();
             const std::span<const float> own : numbersByEmbedding(m_topology, network)) {
            std::vector<float> numbers(width); // For none of the levels.
            numbers.insert(numbers.end(), own.begin(), own.end());
            const OnnxValue table =
                m_graph.constant(numbers, onnx::TensorProto::FLOAT, {std::ssize(numbers) / width, width});
            parts.push_back(m_graph.node("Flatten", {m_graph.node("Gather", {table, *level++})}));
        }
        return parts.size() == 1 ? parts.front() : m_graph.node("Concat", parts, "axis", 1);
    }

private:
    /// A constant [curve][ramp].
    OnnxValue byCurve(const std::vector<float>& values, onnx::TensorProto::DataType type = onnx::TensorProto::FLOAT)
    {
        return m_graph.constant(values, type,
                                {std::ssize(m_topology.stage.curves), static_cast<std::int64_t>(m_mostRamps)});
    }

    void addRamps(const OnnxValue& inputs)
    {
        m_mostRamps = std::ranges::max(m_topology.stage.curves, {}, &Curve::rampCount).rampCount();
        std::vector<float> columns;
        std::vector<float> factors;
        std::vector<float> shifts;
        for (const Curve& curve : m_topology.stage.curves) {
            for (std::size_t index = 0; index < m_mostRamps; ++index) {
                const Ramp ramp = index < curve.rampCount() ? curve.ramp(index) : Ramp();
                columns.push_back(static_cast<float>(curve.input));
                factors.push_back(ramp.factor());
                shifts.push_back(ramp.shift());
            }
        }
        const OnnxValue values =
            m_graph.node("Gather", {inputs, byCurve(columns, onnx::TensorProto::INT64)}, "axis", 1);
        const OnnxValue lines = m_graph.node("Add", {m_graph.node("Mul", {values, byCurve(factors)}), byCurve(shifts)});
        m_ramps = m_graph.node("Min", {m_graph.node("Max", {lines, m_graph.scalar(0)}), m_graph.scalar(1)});
    }

    OnnxGraph& m_graph;
    const Topology& m_topology;
    OnnxValue m_direct;
    OnnxValue m_ramps; // [row][curve][ramp]
    std::size_t m_mostRamps = 0;
    std::vector<OnnxValue> m_levels;
};

OnnxValue runOnnxNetwork(OnnxGraph& graph, const Topology& topology, const Weights& network, OnnxValue x)
{
    for (std::size_t layer = 0; layer < topology.layers.size(); ++layer) {
        const StoredLayer stored(topology, network, layer);
        const bool isFloat = network.scales.empty();
        OnnxValue weights = graph.constant(stored.weights, isFloat ? onnx::TensorProto::FLOAT : onnx::TensorProto::INT8,
                                           {stored.width, stored.fanIn});
        if (!isFloat)
            weights = graph.node("Mul", {graph.toFloat(weights), graph.scalar(stored.scale)});
        if (!stored.inputScales.empty())
            x = graph.node("Mul", {x, graph.constant(stored.inputScales)});
        x = graph.node("Gemm", {x, weights, graph.constant(stored.biases)}, "transB", 1);
        x = graph.apply(topology.layers[layer].activation.valueTape(), x);
    }
    return topology.softmax ? graph.node("Softmax", {x}, "axis", 1) : x;
}

OnnxValue decodeOnnxOutputs(OnnxGraph& graph, const ExportPlan& plan, const OnnxValue& encoded,
                            const std::vector<OnnxValue>& members)
{
    const auto meanOf = [&](const std::vector<OnnxValue>& values) {
        return values.size() > 1 ? graph.node("Mean", values) : values.front();
    };
    OnnxValue neurons = meanOf(members);
    if (plan.isClassifier() && std::ssize(plan.outputs) == plan.model.encoding.outputWidth())
        return neurons;
    if (plan.hasEnds()) {
        std::vector<OnnxValue> squares(members.size());
        std::ranges::transform(members, squares.begin(), [&](const OnnxValue& member) {
            const OnnxValue offset = graph.node("Sub", {member, neurons});
            return graph.node("Mul", {offset, offset});
        });
        const std::vector<int>& picked = plan.model.calibration->noiseInputs;
        const NetworkGroup noise = noiseNetwork(*plan.model.calibration);
        const OnnxValue given =
            gatherColumns(graph, graph.node("Concat", {encoded, neurons}, "axis", 1), {picked.begin(), picked.end()});
        neurons = graph.node(
            "Concat", {neurons, meanOf(squares), runOnnxNetwork(graph, noise.topology, noise.members.front(), given)},
            "axis", 1);
    }
    std::vector<ColumnRule> rules(plan.outputs.size());
    std::ranges::transform(plan.outputs, rules.begin(),
                           [](const OutputRule& rule) { return ColumnRule{rule.tape, rule.variables}; });
    return applyRules(graph, rules, neurons);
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
        const Transform& input = plan.inputs[index];
        lists["input_names"].push_back(plan.model.encoding.inputs[index].name);
        lists["input_levels"].push_back(plan.model.encoding.inputs[index].levels);
        lists["input_ranges"].push_back({input.low(), input.high()});
        lists["input_origins"].push_back(input.origin());
    }
    for (const Feature& target : plan.model.encoding.targets)
        lists["target_names"].push_back(target.name);
    lists["output_names"] = plan.outputNames();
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
    declareBatch(*proto.add_output(), "outputs", plan.outputs.size());

    OnnxGraph graph(proto);
    const OnnxValue encoded = encodeOnnxInputs(graph, plan, "inputs");
    std::vector<OnnxValue> members;
    for (const NetworkGroup& group : model.groups) {
        OnnxStage stage(graph, group.topology, encoded);
        for (const Weights& network : group.members)
            members.push_back(runOnnxNetwork(graph, group.topology, network, stage.run(network)));
    }

    // It is NaN for a row that has no prediction, and otherwise 0.
    const OnnxValue unusable = graph.node("ReduceSum", {graph.node("Sub", {encoded, encoded}),
                                                        graph.constant(std::array{1.0F}, onnx::TensorProto::INT64)});
    graph.node("Add", {decodeOnnxOutputs(graph, plan, encoded, members), unusable});
    proto.mutable_node()->rbegin()->set_output(0, "outputs");
    return file.SerializeAsString();
}

} // namespace lehr
