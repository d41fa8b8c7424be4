#pragma once

#include <lehr/warning.h>

#include <QStringList>

namespace lehr {

/// The core's messages name the command line's option that settles a matter. This names the window's field instead.
/// Text in double quotes is the user's, and stays as it is.
[[nodiscard]] QString inWindowTerms(QString message);
[[nodiscard]] QStringList inWindowTerms(const Warnings& warnings);

} // namespace lehr
