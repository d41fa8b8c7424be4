#pragma once

namespace lehr {

/// PoCL ends the program if a file in its own cache is damaged. This gives it a folder of Lehr's, which a crash sets
/// aside, so that the next start builds afresh. A folder that the user chose is only named. Call it before any driver
/// is loaded.
void guardPoclCache();

} // namespace lehr
