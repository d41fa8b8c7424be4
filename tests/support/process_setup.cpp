// What Lehr's own programs do in main(), for every program of the tests.
#include "core/compute/background.h"

#include <lehr/lehr.h>

namespace {

[[maybe_unused]] const bool isProcessSetUp = [] {
    lehr::tuneBlas();
    // The main thread's thread_local objects are destroyed before any static one, such as those of a driver's compiler.
    thread_local const lehr::BackgroundWaiter waiter;
    return true;
}();

} // namespace
