// The program that the README of release 358f886 shows. It must keep building and running as it is.
#include <lehr/lehr.h>

#include <cmath>
#include <cstdio>

int main()
{
    lehr::Data data(1, 1);
    for (float x = 0; x < 1; x += 1.0F / 256)
        data.add({x}, {std::sqrt(x)});

    const lehr::Settings settings{.hidden = {10, 20, 10}, .activation = "x*exp(x)", .regularise = false, .seconds = 1};
    const lehr::Network network = lehr::train(data, settings, [](const lehr::Improvement& better) {
        std::printf("%.3f s: energy %g\n", better.seconds, better.energy);
    });
    std::printf("sqrt(0.25) is about %.3f\n", network.run({0.25F})[0]);
}
