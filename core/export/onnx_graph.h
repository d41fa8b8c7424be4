#pragma once

// Internal to this folder: ONNX's header is heavy.
#include "core/expr/tape.h"

#include <onnx/onnx_pb.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace lehr {

/// Adds nodes and constants to a graph, in operator set 13. A value is the name of a tensor.
class OnnxGraph {
public:
    using Value = std::string;
    static constexpr int operatorSet = 13;

    explicit OnnxGraph(onnx::GraphProto& graph)
        : m_graph(graph)
    {
    }

    Value node(const std::string& type, const std::vector<Value>& inputs);
    /// With one integer attribute.
    Value node(const std::string& type, const std::vector<Value>& inputs, const std::string& attribute, int value);
    Value toFloat(const Value& value) { return node("Cast", {value}, "to", onnx::TensorProto::FLOAT); }

    /// No `shape` is a vector. The values are converted to `type`: FLOAT, INT64, INT8 or BOOL.
    Value constant(std::span<const float> values, onnx::TensorProto::DataType type = onnx::TensorProto::FLOAT,
                   const std::vector<std::int64_t>& shape = {});
    Value scalar(double value);

    /// The tape's function of each element of `x`.
    Value apply(const Tape& tape, const Value& x) { return applyToColumns({&tape, 1}, {x}); }
    /// Tapes that differ only in their constants, each to its own column of the variables.
    Value applyToColumns(std::span<const Tape> tapes, const std::vector<Value>& variables);

private:
    Value operation(Op op, const std::vector<Value>& operands);

    onnx::GraphProto& m_graph;
};

} // namespace lehr
