#pragma once

#include "core/data/match_columns.h"
#include "core/data/transform.h"
#include "core/model/prediction.h"

#include <stop_token>

namespace lehr {

/// Some rows of a log, which a model with lags predicts from its own earlier predictions. Each unbroken stretch of them
/// starts from the true targets before it. All stretches advance together, in float. The encoding must outlive it.
class FreeRun {
public:
    /// A stretch starts at the first wanted row that has its history, and afresh after `longest` rows.
    FreeRun(const Encoding& encoding, const ColumnMatch& match, const std::vector<bool>& isWanted,
            std::size_t longest = SIZE_MAX);

    /// The rows that it predicts, stretch by stretch.
    [[nodiscard]] const RowList& rows() const { return m_rows; }
    /// The mean of the networks' outputs, as [row][output neuron]. Any thread may call it.
    [[nodiscard]] std::vector<float> outputs(const std::vector<NetworkGroup>& groups,
                                             const std::stop_token& stop = {}) const;
    /// For each of the table's rows, with NaN for those that it does not predict.
    [[nodiscard]] Predictions predict(const Model& model, const std::stop_token& stop = {}) const;

private:
    struct Stretch {
        std::size_t firstRow = 0;  // In m_rows.
        std::size_t firstLine = 0; // In m_lines. Its history lies just before.
        std::size_t length = 0;
    };

    void addLine(const ColumnMatch& match, std::uint32_t row);
    void feedBack(const float* outputs, float* line) const;

    const Encoding& m_encoding;
    std::size_t m_tableRows;
    std::vector<Transform> m_sources;
    std::vector<Transform> m_targets;
    std::size_t m_lineWidth;
    std::vector<float> m_lines; // The sources' neurons, a line a row.
    RowList m_rows;
    std::vector<Stretch> m_stretches; // The longest first.
};

} // namespace lehr
