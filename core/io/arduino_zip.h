#pragma once

#include "core/export/export.h"

namespace lehr {

/// A C header as a library for the Arduino IDE to install. Throws InputError.
[[nodiscard]] std::string arduinoZip(const Export& header, const std::string& name);

} // namespace lehr
