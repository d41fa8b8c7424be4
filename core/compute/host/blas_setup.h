#pragma once

namespace lehr {

/// Gives each product one thread: chains and rows are already spread over the cores, and every sum keeps a fixed order.
/// To be called once, before main() starts other threads.
bool setUpBlas();

} // namespace lehr
