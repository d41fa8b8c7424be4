#include <lehr/lehr.h>

#include "core/data/add_columns.h"
#include "core/data/table.h"
#include "core/data/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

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

Table& Data::tableOfColumns()
{
    if (m_inputCount > 0)
        throw InputError("Named columns go into a Data that was made without counts of inputs and outputs.");
    return ownTable();
}

Data& Data::addNumbers(std::string name, std::vector<double> values)
{
    lehr::addNumbers(tableOfColumns(), std::move(name), std::move(values));
    return *this;
}

Data& Data::addLabels(std::string name, const std::vector<std::string>& labels)
{
    std::vector<std::int64_t> codes(labels.size());
    std::iota(codes.begin(), codes.end(), 0);
    lehr::addLabels(tableOfColumns(), std::move(name), labels, codes, false);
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
