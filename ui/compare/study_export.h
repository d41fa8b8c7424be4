#pragma once

#include "ui/compare/plots/study_plots.h"
#include "ui/compare/study_session.h"

namespace lehr {

/// A link whose menu exports these plots, and the study's numbers.
[[nodiscard]] QWidget* createStudyExport(StudySession& session, const std::vector<StudyPlot>& plots);

} // namespace lehr
