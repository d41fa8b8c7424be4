#pragma once

#include "core/export/c_syntax.h"
#include "core/model/model.h"

namespace lehr {

/// One group of a model's networks, as constant arrays and a function a layer. The model must outlive it.
class CGroupWriter : CSyntax {
public:
    CGroupWriter(const CSyntax& syntax, const Model& model, std::size_t group);

    [[nodiscard]] std::string arrays() const;
    [[nodiscard]] std::string functions();
    /// From layer0, through any softmax, to the last layer; or in a model of several networks, to their part of `mean`.
    /// With `keepsScatter`, also to `scatter`, their summed squares about that mean, and to their `count`.
    [[nodiscard]] std::string statements(bool keepsScatter) const;

private:
    [[nodiscard]] std::string layerArrays(std::size_t layer) const;
    [[nodiscard]] std::string integerWeights(std::size_t layer, std::span<const double> weights) const;
    [[nodiscard]] std::string stageArrays() const;
    [[nodiscard]] std::string layerFunction(std::size_t layer);
    [[nodiscard]] std::string activationFunction(std::size_t layer);
    [[nodiscard]] std::string stageFunctions() const;
    /// From network to network. A stage that only picks inputs does not.
    [[nodiscard]] bool stageVaries() const;

    const Model& m_model;
    const std::vector<Weights>& m_members;
    const Topology& m_topology;
    bool m_isAveraged;
};

} // namespace lehr
