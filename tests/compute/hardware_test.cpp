#include "core/compute/hardware.h"

#include "core/compute/opencl/native_check.h"

#include <gmock/gmock.h>

#include <fstream>

namespace lehr::test {
namespace {

using testing::ElementsAre;

TEST(Hardware, OneCardUnderTwoDriversIsUsedOnceAndTwoEqualCardsBothAre)
{
    constexpr std::uint32_t amd = 0x1002;
    using Devices = std::vector<DeviceIdentity>;
    EXPECT_THAT(
        distinctDevices(Devices{{0, "Clover", false, amd}, {1, "rusticl", false, amd, 3}, {2, "ROCm", false, amd, 3}}),
        ElementsAre(2));
    EXPECT_THAT(distinctDevices(Devices{{0, "ROCm", false, amd, 3},
                                        {0, "ROCm", false, amd, 4},
                                        {1, "rusticl", false, amd},
                                        {1, "rusticl", false, amd}}),
                ElementsAre(0, 1));
    EXPECT_THAT(distinctDevices(
                    Devices{{0, "rusticl", false, amd, 3}, {0, "rusticl", false, amd, 9}, {1, "ROCm", false, amd, 3}}),
                ElementsAre(1, 2));
    EXPECT_THAT(distinctDevices(Devices{{0, "rusticl", true, 0},
                                        {1, "PoCL", true, 1},
                                        {2, "Intel", true, 0x8086},
                                        {3, "Intel Graphics", false, 0x8086}}),
                ElementsAre(1, 3));
}

TEST(Hardware, AdviceNamesTheDriverOfTheCardThatIsThere)
{
    const std::filesystem::path folder = testing::TempDir() + "lehr-pci-devices";
    const auto add = [&](const char* slot, const char* kind, const char* vendor) {
        std::filesystem::create_directories(folder / slot);
        std::ofstream(folder / slot / "class") << kind << '\n';
        std::ofstream(folder / slot / "vendor") << vendor << '\n';
    };
    std::filesystem::remove_all(folder);
    EXPECT_EQ(adviceForCards(folder), "");
    add("bridge", "0x060000", "0x8086");
    EXPECT_EQ(adviceForCards(folder), "");
    add("card", "0x030000", "0x1002");
    EXPECT_THAT(adviceForCards(folder),
                testing::AllOf(testing::HasSubstr("RUSTICL_ENABLE"), testing::Not(testing::HasSubstr("Intel"))));
    std::filesystem::remove_all(folder);
}

TEST(Hardware, ARoughReciprocalIsFoundAndLeftUnused)
{
    OpenClDevice device(openClDevices().at(0).handle(), "0");
    EXPECT_LT(nativeMathError(device), allowedNativeError);
    const std::string rough =
        "#undef __NV_CL_C_VERSION\n#undef native_recip\n#define native_recip(x) (1.0001f / (x))\n";
    EXPECT_NEAR(nativeMathError(device, rough), 1e-4, 1e-5);
    device.judgeNatives([] { return false; });
    DeviceLimits limits = device.limits();
    limits.isCpu = false;
    EXPECT_FALSE(chooseShape({.topology = {1, {Layer()}}}, limits).nativeMath);
}

TEST(Hardware, ABufferThatIsTooLargeIsRefusedWithBothSizes)
{
    OpenClDevice& device = openClDevices().at(0);
    const std::size_t largest = device.limits().largestBuffer;
    EXPECT_THAT([&] { return device.allocate(2 * largest); },
                testing::ThrowsMessage<std::runtime_error>(
                    testing::HasSubstr("allows " + std::to_string(largest >> 20) + " MB")));
}

} // namespace
} // namespace lehr::test
