#pragma once

#include <filesystem>

namespace lehr::test {

/// A file of the public test data, which a checkout may not have beside it.
inline std::filesystem::path sharedFile(const std::filesystem::path& relativePath)
{
    return std::filesystem::path(LEHR_SHARED_DIR) / relativePath;
}

} // namespace lehr::test

#define SKIP_WITHOUT_SHARED_DATA()                                                                                     \
    if (!std::filesystem::exists(lehr::test::sharedFile("data")))                                                      \
    GTEST_SKIP() << "The public test data is not at " LEHR_SHARED_DIR
