#pragma once

#include "core/expr/expression.h"

#include <span>
#include <string>
#include <string_view>

namespace lehr {

struct Preset {
    std::string_view name;
    std::string_view expression;

    [[nodiscard]] bool learns() const { return expression.find(" learn ") != std::string_view::npos; }
};

[[nodiscard]] std::span<const Preset> presets();

/// Ignores case, spaces and underscores. Null if there is none of that name.
[[nodiscard]] const Preset* findPreset(std::string_view name);

/// The name of the preset that is this function, however it was spelt; otherwise the expression's own text.
[[nodiscard]] std::string displayName(const Expression& expression);

} // namespace lehr
