#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace lehr {

enum class TokenKind { Number, Name, Symbol, End };

struct Token {
    TokenKind kind = TokenKind::End;
    std::string_view text; // A name is without its library's prefix, as in np.exp.
    std::size_t begin = 0;
    std::size_t end = 0;
    double number = 0;
};

/// The last token is the end. Throws ExpressionError.
[[nodiscard]] std::vector<Token> tokenise(std::string_view text);

} // namespace lehr
