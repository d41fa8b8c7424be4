#include <lehr/io.h>

#include <cmath>
#include <cstdio>
#include <fstream>

int main()
{
    lehr::Data data(1, 1);
    for (int row = 0; row < 20; ++row)
        data.add({static_cast<float>(row)}, {static_cast<float>(3 * row + 1)});
    const lehr::Network trained =
        lehr::train(data, {.hidden = {}, .regularise = false, .seconds = 0.5, .devices = "host"});
    lehr::save(trained, "line.lehr");
    std::ofstream("rows.csv") << "note;x1\nhalf;2,5\n";
    const double predicted = trained.predict(lehr::loadData("rows.csv", trained, {{"decimal", ","}})).value.at(0).at(0);

    const float before = trained.run({2.5F}).at(0);
    const float after = lehr::load("line.lehr").run({2.5F}).at(0);
    std::printf("3 * 2.5 + 1 is %g before saving and %g after loading.\n", before, after);
    return after == before && std::abs(predicted - before) < 1e-4 && std::abs(after - 8.5F) < 0.5F ? 0 : 1;
}
