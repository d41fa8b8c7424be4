#include <lehr/lehr.h>

#include "core/data/table.h"
#include "core/data/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace lehr {

Data::Data()
    : Data(Table{.name = "The data"})
{
}

Data::Data(Table table)
    : m_table(std::make_shared<Table>(std::move(table)))
{
}

Data::Data(int inputCount, int outputCount)
    : Data()
{
    if (inputCount < 1 || outputCount < 1)
        throw InputError(
            fmt::format("There are {} inputs and {} outputs; each must be at least 1.", inputCount, outputCount));
    m_inputCount = inputCount;
    m_outputCount = outputCount;
    for (int index = 0; index < inputCount + outputCount; ++index)
        m_table->columns.push_back(
            {index < inputCount ? fmt::format("x{}", index + 1) : fmt::format("y{}", index - inputCount + 1)});
}

Table& Data::ownTable()
{
    if (m_table.use_count() > 1)
        m_table = std::make_shared<Table>(*m_table);
    return *m_table;
}

Data& Data::addNumbers(std::string name, std::vector<double> values)
{
    if (m_inputCount > 0)
        throw InputError("Named columns go into a Data that was made without counts of inputs and outputs.");
    if (trimmed(name).empty() || findColumn(*m_table, name))
        throw InputError(fmt::format("A column cannot be named {}: each needs a name of its own.", inQuotes(name)));
    if (!m_table->columns.empty() && values.size() != m_table->rowCount())
        throw InputError(fmt::format("The column {} has {}; the others have {}.", inQuotes(name),
                                     counted(values.size(), "value"), m_table->rowCount()));
    if (const auto bad = std::ranges::find_if(values, [](double value) { return std::isinf(value); });
        bad != values.end())
        throw InputError(fmt::format("The column {} is infinite in row {}.", inQuotes(name), bad - values.begin() + 1));
    ownTable().columns.push_back({.name = std::move(name), .values = std::move(values)});
    return *this;
}

Data& Data::addLabels(std::string name, const std::vector<std::string>& labels)
{
    std::set<std::string> distinct(labels.begin(), labels.end());
    distinct.erase("");
    std::vector<std::string> levels(distinct.begin(), distinct.end());
    std::vector<double> indices(labels.size());
    std::ranges::transform(labels, indices.begin(), [&](const std::string& label) {
        return label.empty() ? std::nan("")
                             : static_cast<double>(std::ranges::lower_bound(levels, label) - levels.begin());
    });
    addNumbers(std::move(name), std::move(indices));
    m_table->columns.back().type = levels.size() > maximumEmbeddedLevels ? ColumnType::Text : ColumnType::Category;
    m_table->columns.back().labels = std::move(levels);
    return *this;
}

void Data::add(std::span<const float> inputs, std::span<const float> outputs)
{
    if (m_inputCount == 0)
        throw InputError("Rows go into a Data that was made with counts of inputs and outputs.");
    const std::size_t row = m_table->rowCount() + 1;
    if (std::ssize(inputs) != m_inputCount || std::ssize(outputs) != m_outputCount) {
        throw InputError(fmt::format("Row {} has {} inputs and {} outputs; it must have {} and {}.", row, inputs.size(),
                                     outputs.size(), m_inputCount, m_outputCount));
    }
    const auto isFinite = [](float value) { return std::isfinite(value); };
    if (!std::ranges::all_of(inputs, isFinite) || !std::ranges::all_of(outputs, isFinite))
        throw InputError(fmt::format("Row {} has a value that is not finite.", row));
    for (std::size_t index = 0; Column & column : ownTable().columns) {
        column.values.push_back(index < inputs.size() ? inputs[index] : outputs[index - inputs.size()]);
        ++index;
    }
}

void Data::add(std::initializer_list<float> inputs, std::initializer_list<float> outputs)
{
    add(std::span(inputs), std::span(outputs));
}

} // namespace lehr
