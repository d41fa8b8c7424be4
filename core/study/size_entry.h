#pragma once

#include "core/study/study_split.h"

namespace lehr {

/// Prunes a newly trained size, and measures what is left: its errors, their margin, and its cost on the study's chip.
void finishSize(StudyEntry& entry, const StudySplit& split, const StudySettings& settings);

} // namespace lehr
