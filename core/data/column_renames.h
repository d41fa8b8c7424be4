#pragma once

#include "core/data/encoding.h"

namespace lehr {

/// Other names for some of a file's columns.
class ColumnRenames {
public:
    /// Each entry is OLD=NEW. Throws InputError.
    explicit ColumnRenames(const std::vector<std::string>& entries);

    /// A table that has the new name and not the old one stays as it is, so that tables can be stacked. Throws
    /// InputError if it has neither, or if two columns would have one name.
    void apply(Table& table) const;
    /// With the old names in place of the new ones, for reading a file.
    [[nodiscard]] Encoding undoneIn(Encoding encoding) const;

private:
    std::vector<std::pair<std::string, std::string>> m_names; // Old and new.
};

/// The columns that a model reads, and that a table with names lacks.
[[nodiscard]] std::vector<std::string> lackedInputs(const Table& table, const Encoding& encoding);

} // namespace lehr
