#pragma once

#include "core/data/random_sequence.h"

#include <span>
#include <vector>

/// The operators of CoSyNE (Gomez, Schmidhuber and Miikkulainen, 2008). A population is a matrix with a network in each
/// row, sorted from the best; a column is one gene's subpopulation.
namespace lehr::cosyne {

using Genes = std::vector<float>;

/// The best quarter, which breeds.
[[nodiscard]] std::size_t parentCount(std::size_t population);

/// Replaces the worse half by children of two parents each, with Cauchy mutations of about this size.
void breed(std::span<Genes> ranked, double mutationSize, RandomSequence& random);

/// Marks genes, the more the worse their network and none of the parents', and permutes the marked ones of each column.
void permute(std::span<Genes> ranked, RandomSequence& random);

} // namespace lehr::cosyne
