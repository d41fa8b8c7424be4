#pragma once

namespace lehr {

/// Call first in main(). From then on, OpenCL drivers are tried in copies of this program before it loads them itself,
/// and one that crashes or hangs is left out. In such a copy, this lists the devices and does not return.
void tryDriversBeforeUse(int argc, const char* const* argv);

} // namespace lehr
