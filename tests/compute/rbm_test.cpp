#include "core/compute/rbm/rbm_engine.h"
#include "tests/compute/engine_cases.h"
#include "tests/support/random_problem.h"

#include <gtest/gtest.h>

namespace lehr::test {
namespace {

TEST(Rbm, TheKernelsTakeTheSameStepsAsTheHost)
{
    for (const auto& [visible, hidden] : {std::pair{1, 1}, {7, 4}, {12, 19}}) {
        RandomSequence random(5);
        const auto randomMatrix = [&](int rows, int columns) {
            const std::vector<float> values = randomValues(std::size_t{1} * rows * columns, 0.8, random);
            return RbmMatrix(Eigen::Map<const RbmMatrix>(values.data(), rows, columns));
        };
        const int width = Rbm::padded(visible);
        Rbm machine{visible,
                    hidden,
                    9,
                    RbmMatrix::Zero(30, width),
                    RbmMatrix::Zero(width, Rbm::padded(hidden)),
                    (randomMatrix(1, width).array() > 0).cast<float>(),
                    0.1F * randomMatrix(width, 1).cwiseAbs()};
        machine.rows.leftCols(visible) = randomMatrix(30, visible);
        machine.rows.col(visible).setOnes();
        machine.weights.topLeftCorner(visible + 1, hidden + 1) = randomMatrix(visible + 1, hidden + 1);

        const auto host = makeRbmEngine(hostDevice(), machine);
        const auto device = makeRbmEngine(listDevices().at(testDeviceIndex()), machine);
        ASSERT_NE(listDevices().at(testDeviceIndex()).kind, DeviceKind::Host);
        for (const std::uint32_t first : {0, 21, 5}) {
            for (RbmEngine* engine : {host.get(), device.get()})
                engine->learn({first, 77 + first, 0.5F, 0.01F});
            EXPECT_PRED4(agrees, device->takeError(), host->takeError(), 1e-4, 0);
        }
        EXPECT_GT((host->weights() - machine.weights).norm(), 1e-3);
        EXPECT_LT((device->weights() - host->weights()).norm(), 1e-4) << visible << " by " << hidden;
    }
}

} // namespace
} // namespace lehr::test
