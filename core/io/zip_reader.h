#pragma once

#include "core/project/parts.h"

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct zip;

namespace lehr {

[[nodiscard]] inline bool isZip(std::string_view bytes)
{
    return bytes.starts_with("PK\x03\x04");
}

/// Unpacks files of a zip into memory. Faults are InputErrors that hold only a cause, such as "it is cut short".
class ZipReader : public PartReader {
public:
    /// `bytes` must outlive the reader. `budget` bounds all that it will unpack.
    ZipReader(std::string_view bytes, std::uint64_t budget);

    [[nodiscard]] std::vector<std::string> names() const;
    /// Names match in any case, as those of a workbook's parts must.
    [[nodiscard]] bool contains(const std::string& name) override;
    [[nodiscard]] std::string read(const std::string& name, std::uint64_t maximumSize) override;
    [[nodiscard]] std::string read(const std::string& name) { return read(name, UINT64_MAX); }

private:
    std::unique_ptr<zip, void (*)(zip*)> m_zip;
    std::uint64_t m_budget;
};

} // namespace lehr
