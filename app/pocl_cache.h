#pragma once

// PoCL ends the program if a file in its own cache is damaged. It therefore gets a folder of Lehr's, which a crash sets
// aside, so that the next start builds afresh. A folder that the user chose is only named.
namespace lehr {

/// Before any driver is loaded.
void choosePoclCache();

/// After the drivers are loaded, since PoCL's compiler takes the same signals then.
void watchPoclCache();

} // namespace lehr
