#include "core/export/onnx_graph.h"

namespace lehr {

OnnxGraph::Value OnnxGraph::node(const std::string& type, const std::vector<Value>& inputs)
{
    onnx::NodeProto& added = *m_graph.add_node();
    added.set_op_type(type);
    added.set_name(type + '_' + std::to_string(m_graph.node_size()));
    for (const Value& input : inputs)
        added.add_input(input);
    added.add_output(added.name());
    return added.name();
}

OnnxGraph::Value OnnxGraph::node(const std::string& type, const std::vector<Value>& inputs,
                                 const std::string& attribute, int value)
{
    Value result = node(type, inputs);
    onnx::AttributeProto& added = *m_graph.mutable_node()->rbegin()->add_attribute();
    added.set_name(attribute);
    added.set_type(onnx::AttributeProto::INT);
    added.set_i(value);
    return result;
}

OnnxGraph::Value OnnxGraph::constant(std::span<const float> values, onnx::TensorProto::DataType type,
                                     const std::vector<std::int64_t>& shape)
{
    onnx::TensorProto& tensor = *m_graph.add_initializer();
    tensor.set_name("constant_" + std::to_string(m_graph.initializer_size()));
    tensor.set_data_type(type);
    tensor.mutable_dims()->Add(shape.begin(), shape.end());
    if (shape.empty())
        tensor.add_dims(std::ssize(values));
    for (const float value : values) {
        if (type == onnx::TensorProto::FLOAT)
            tensor.add_float_data(value);
        else if (type == onnx::TensorProto::INT64)
            tensor.add_int64_data(static_cast<std::int64_t>(value));
        else
            tensor.mutable_raw_data()->push_back(static_cast<char>(static_cast<int>(value)));
    }
    return tensor.name();
}

OnnxGraph::Value OnnxGraph::scalar(double value)
{
    return constant(std::array{static_cast<float>(value)});
}

OnnxGraph::Value OnnxGraph::applyToColumns(std::span<const Tape> tapes, const std::vector<Value>& variables)
{
    const Tape& tape = tapes.front();
    std::vector<Value> results;
    for (const auto& [op, indices, number] : tape.instructions) {
        std::vector<Value> operands(operandCount(op));
        for (std::size_t operand = 0; operand < operands.size(); ++operand)
            operands[operand] = results[indices[operand]];
        std::vector<float> numbers(op == Op::Constant ? tapes.size() : 0);
        for (std::size_t column = 0; column < numbers.size(); ++column)
            numbers[column] = static_cast<float>(tapes[column].instructions[results.size()].constant);
        results.push_back(op == Op::Variable   ? variables[static_cast<std::size_t>(number)]
                          : op == Op::Constant ? constant(numbers)
                                               : operation(op, operands));
    }
    if (tape.instructions[tape.value].op == Op::Constant)
        return node("Expand", {results[tape.value], node("Shape", {variables.front()})});
    return results[tape.value];
}

OnnxGraph::Value OnnxGraph::operation(Op op, const std::vector<Value>& operands)
{
    const Value& a = operands.front();
    switch (op) {
    case Op::Negate:
        return node("Neg", operands);
    case Op::Subtract:
        return node("Sub", operands);
    case Op::Multiply:
        return node("Mul", operands);
    case Op::Divide:
        return node("Div", operands);
    case Op::Less:
        return toFloat(node("Less", operands));
    case Op::LessEqual:
        return toFloat(node("LessOrEqual", operands));
    case Op::Equal:
        return toFloat(node("Equal", operands));
    case Op::Select:
        return node("Where", {node("Equal", {a, scalar(0)}), operands[2], operands[1]});
    case Op::Log1p: { // The quotient undoes the rounding of 1 + a.
        const Value one = scalar(1);
        const Value sum = node("Add", {a, one});
        const Value quotient = node("Div", {a, node("Sub", {sum, one})});
        return node("Where", {node("Equal", {sum, one}), a, node("Mul", {node("Log", {sum}), quotient})});
    }
    case Op::Softplus: // The standard defines its own as log(exp(a) + 1), which overflows.
        return node("Add", {node("Relu", {a}), node("Softplus", {node("Neg", {node("Abs", {a})})})});
    default: {
        std::string type(opName(op));
        type.front() += 'A' - 'a';
        return node(type, operands);
    }
    }
}

} // namespace lehr
