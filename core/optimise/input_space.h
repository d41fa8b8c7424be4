#pragma once

#include "core/model/model.h"
#include "core/optimise/request.h"

namespace lehr {

/// The rows that a search may try, as the points of a cube from 0 to 1 with one axis for each input that is free.
class InputSpace {
public:
    /// The model must have its domain, and outlive it. Throws InputError.
    InputSpace(const Model& model, const SearchRequest& request);

    [[nodiscard]] std::size_t axisCount() const { return m_free.size(); }
    [[nodiscard]] InputValues rowAt(std::span<const double> point) const;
    /// The point nearest to a row.
    [[nodiscard]] std::vector<double> pointOf(const InputValues& row) const;
    /// Domain::strangeness(), but for going beyond a trained range, which only the user can have asked for.
    [[nodiscard]] double strangeness(InputValues row) const;
    /// What was assumed about the inputs.
    [[nodiscard]] Warnings notes() const;

private:
    struct Span {
        double low = 0;
        double high = 0;
        bool isWhole = false; // As a category's levels are too.
    };

    [[nodiscard]] std::size_t inputNamed(std::string_view name) const;
    /// The input that an entry NAME=TEXT starts with, and that text.
    [[nodiscard]] std::pair<std::size_t, std::string> splitEntry(const std::string& entry, std::string_view option,
                                                                 std::string_view form) const;
    void fix(const std::string& entry);
    void narrow(const std::string& entry);

    const Model& m_model;
    std::vector<Span> m_spans; // One for each input.
    std::vector<std::size_t> m_free;
};

/// Among the features: by name, or by the number of its column. Nothing if there is none.
[[nodiscard]] std::optional<std::size_t> findFeature(const std::vector<Feature>& features, std::string_view name);

/// The finite number in a part of an option's text. Throws InputError, which says that the text must be like `form`.
[[nodiscard]] double finiteNumber(std::string_view part, std::string_view option, std::string_view text,
                                  std::string_view form);

} // namespace lehr
