#include "core/export/spreadsheet_cells.h"

#include <lehr/error.h>

#include <fmt/format.h>

namespace lehr {
namespace {

constexpr std::size_t mostSpreadsheetColumns = 16384;
constexpr int deepestSpreadsheetFormula = 64;

} // namespace

Code cellName(std::size_t column, std::size_t row)
{
    if (column >= mostSpreadsheetColumns)
        throw InputError(fmt::format("This model needs more than a spreadsheet's {} columns.", mostSpreadsheetColumns));
    std::string letters;
    for (std::size_t rest = column + 1; rest > 0; rest = (rest - 1) / 26)
        letters.insert(letters.begin(), static_cast<char>('A' + (rest - 1) % 26));
    return {letters + std::to_string(row)};
}

std::string cellFormula(const Code& code)
{
    if (code.text.size() >= longestSpreadsheetFormula) {
        throw InputError(fmt::format("A formula for this model would pass a spreadsheet's limit of {} characters.",
                                     longestSpreadsheetFormula));
    }
    int depth = 0;
    for (const char character : code.text) {
        depth += (character == '(' ? 1 : 0) - (character == ')' ? 1 : 0);
        if (depth > deepestSpreadsheetFormula) {
            throw InputError(fmt::format("A formula for this model would pass a spreadsheet's limit of {} levels.",
                                         deepestSpreadsheetFormula));
        }
    }
    return '=' + code.text;
}

double asInCell(const Feature& feature, double value)
{
    return feature.isTime ? value / secondsPerDay + (isDate(feature.maximum) ? 25569 : 0) : value;
}

} // namespace lehr
