#include "core/compute/file_cache.h"

#include <gtest/gtest.h>

#include <fstream>
#include <random>

namespace lehr::test {
namespace {

class Cache : public testing::Test {
protected:
    void TearDown() override { std::filesystem::remove_all(folder); }

    std::filesystem::path folder = testing::TempDir() + "lehr-cache-" + std::to_string(std::random_device{}());
    FileCache cache{folder, 2500};
    std::vector<unsigned char> bytes = std::vector<unsigned char>(1000, 7);
};

TEST_F(Cache, GivesBackOnlyWhatWasWrittenUnderThatKey)
{
    cache.write("one", bytes);
    EXPECT_EQ(FileCache(folder, 2500).read("one"), bytes);
    EXPECT_FALSE(cache.read("two"));
}

TEST_F(Cache, ADamagedEntryIsAbsentAndCanBeWrittenAgain)
{
    cache.write("one", bytes);
    const std::filesystem::path file = *std::filesystem::directory_iterator(folder);
    std::fstream(file, std::ios::in | std::ios::out | std::ios::binary).seekp(500) << 'x';
    EXPECT_FALSE(cache.read("one"));
    std::filesystem::resize_file(file, 5);
    EXPECT_FALSE(cache.read("one"));
    cache.write("one", bytes);
    EXPECT_EQ(cache.read("one"), bytes);
}

TEST_F(Cache, DropsWhatWasUsedLongestAgo)
{
    cache.write("old", bytes);
    std::filesystem::last_write_time(*std::filesystem::directory_iterator(folder),
                                     std::filesystem::file_time_type::clock::now() - std::chrono::hours(1));
    cache.write("newer", bytes);
    cache.write("newest", bytes);
    EXPECT_FALSE(cache.contains("old"));
    EXPECT_TRUE(cache.contains("newer") && cache.contains("newest"));
}

} // namespace
} // namespace lehr::test
