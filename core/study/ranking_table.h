#pragma once

#include "core/model/study.h"

namespace lehr {

// The ranking as a table for a paper. A crossed study has the mean rank, and each part's median error.

/// A tabular that needs the booktabs package.
[[nodiscard]] std::string rankingLatex(const Study& study);
[[nodiscard]] std::string rankingMarkdown(const Study& study);

/// The header, and then a row an entry. The second column holds the entries' names.
[[nodiscard]] std::vector<std::vector<std::string>> rankingCells(const Study& study);

} // namespace lehr
