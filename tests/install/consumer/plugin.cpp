// Goes into a shared library, whose loading and use must change nothing in the process.
#include <lehr/lehr.h>

#include <cstdlib>

extern "C" int openblas_get_num_threads(); // NOLINT(readability-identifier-naming): OpenBLAS's name.

bool trainsWithoutSideEffects(int threads)
{
    lehr::Data data(1, 1);
    for (int row = 0; row < 20; ++row)
        data.add({static_cast<float>(row)}, {static_cast<float>(row * row)});
    const lehr::Network network = lehr::train(data, {.hidden = {4}, .devices = "host", .named = {{"rounds", "2"}}});
    return network.outcome() == lehr::Outcome::Finished && openblas_get_num_threads() == threads
           && std::getenv("OPENBLAS_CORETYPE") == nullptr;
}
