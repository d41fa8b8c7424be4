#pragma once

#include "core/data/treatments.h"
#include "ui/document/document.h"

#include <QCoreApplication>

namespace lehr {

/// The undoable edits of what a table's columns are used for. The project must have its table.
class ColumnEdits {
    Q_DECLARE_TR_FUNCTIONS(lehr::ColumnEdits)
public:
    /// One of the lists of columns in DataOptions.
    using List = std::vector<std::string> DataOptions::*;

    explicit ColumnEdits(Document& document)
        : m_document(document)
    {
    }

    /// What was asked for; otherwise what the dataset chose.
    [[nodiscard]] Role role(int column) const;
    [[nodiscard]] bool isOnlyTarget(int column) const;
    [[nodiscard]] bool isListed(List list, int column) const;
    /// What was asked for; otherwise what the dataset chose.
    [[nodiscard]] Treatment treatment(int column) const;

    /// Role::Target adds a target to those there are.
    void setRole(int column, Role role) const;
    void setOnlyTarget(int column) const;
    void setListed(List list, int column, bool listed) const;
    void setPeriod(int column, double period) const;
    void setLogScale(int column, bool isLog) const;
    /// As Feature::direction.
    void setDirection(int column, int direction) const;

private:
    [[nodiscard]] const std::vector<Column>& columns() const { return m_document.project().table->columns; }
    [[nodiscard]] bool refersTo(const std::string& reference, int column) const;
    void setTreatment(int column, Treatment wanted, List list) const;
    void assign(DataOptions& options, int column, Role role) const;
    void enlist(std::vector<std::string>& list, int column, bool listed) const;

    Document& m_document;
};

} // namespace lehr
