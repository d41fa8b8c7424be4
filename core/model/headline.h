#pragma once

#include "core/model/run.h"

namespace lehr {

/// The answer to "is my model any good?", in the targets' own units.
struct Headline {
    std::string result;     // A sentence: its error, and on which rows.
    std::string comparison; // Sentences: that of the baselines.
};

/// Such as "2.61 kg", or with the names "0.45 in "a" and 0.6 in "b"". For classes, the accuracy.
[[nodiscard]] std::string errorsInWords(const Metrics& metrics, const Encoding& encoding, Loss loss, bool namesTargets);
/// A sentence, or nothing if no row was excluded.
[[nodiscard]] std::string exclusionsInWords(const Scores& scores);

/// On the held-out rows, if there are any. Baselines that have no scores yet are left out.
[[nodiscard]] Headline headlineOf(const Scores& scores, const Baselines& baselines, const Encoding& encoding,
                                  Loss loss);

/// What a model will have to beat, for the time before it is trained.
[[nodiscard]] std::string baselinesInWords(const Baselines& baselines, const Encoding& encoding, Loss loss);

/// A sentence on how often the usual intervals held the truth. Empty if that was not measured.
[[nodiscard]] std::string coverageInWords(const Metrics& metrics, const Encoding& encoding);

/// Empty for a model without lags.
[[nodiscard]] std::string freeRunInWords(const Run& run);

} // namespace lehr
