#pragma once

#include "core/io/project_file.h"

#include <string>
#include <vector>

namespace lehr {

/// A file that is to be saved over, as it was when the work began.
struct Destination {
    enum class Relation {
        Unrelated,
        Extended, // The project came from it, and has only been added to.
        Edited,   // The project came from it, and whatever it now lacks was deleted on purpose.
    };

    Destination() = default;
    Destination(std::filesystem::path file, Relation relationToProject);

    std::filesystem::path path;
    Relation relation = Relation::Unrelated;
    std::string fingerprint; // Empty if there was no file.
};

/// Saves a project without losing what the file holds. Runs that another program has added to an extended file are
/// kept, and a file that holds more than the new one will is kept as a backup. Returns sentences that say so.
/// Throws InputError.
std::vector<std::string> replaceProject(Project project, const Destination& destination, SavedData data);

/// After a failed save, tries the run's model alone: in that place or beside it, and then in the folder for temporary
/// files. Returns a sentence that says where it is, or that it could not be saved.
[[nodiscard]] std::string rescueModel(const Run& run, const std::filesystem::path& path);

} // namespace lehr
