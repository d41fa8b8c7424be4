#pragma once

#include "core/model/project.h"

#include <string_view>

namespace lehr {

constexpr std::int64_t defaultStudySteps = 5000;
constexpr double defaultStudySeconds = 1; // Where trainers are compared, whose steps have nothing in common.

/// From "10,20,10" or "none". Throws InputError.
[[nodiscard]] std::vector<int> parseWidths(std::string_view text);

/// The activations that FastSimpleNeuralNetworkTrainer offers.
[[nodiscard]] std::vector<std::string> originalActivations();

/// The entries that a text stands for, each in the form that StudySettings holds: several for a family of
/// activations. Throws InputError.
[[nodiscard]] std::vector<std::string> parseEntries(Subject subject, std::string_view text);
/// Appends those that the subject's list lacks. Throws InputError, and then changes nothing.
void addEntries(StudySettings& settings, std::string_view text);

/// The project's study with no trial run yet. Throws InputError.
[[nodiscard]] Study planStudy(const Project& project, const Dataset& dataset);
/// One more entry for that study.
[[nodiscard]] StudyEntry planEntry(const Project& project, const Dataset& dataset, const StudySettings& settings,
                                   const std::string& name);

} // namespace lehr
