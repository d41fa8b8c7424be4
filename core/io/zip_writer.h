#pragma once

#include "core/project/parts.h"

#include <deque>
#include <memory>
#include <string>
#include <string_view>

struct zip;
struct zip_source;

namespace lehr {

/// Builds a zip in memory, so that a failure half-way cannot touch a file.
class ZipWriter : public PartWriter {
public:
    ZipWriter();

    void add(const std::string& name, std::string_view contents) override;
    /// The whole archive, valid as long as the writer.
    [[nodiscard]] std::string_view finish();

private:
    std::deque<std::string> m_parts; // They are packed only at the end.
    std::unique_ptr<zip_source, void (*)(zip_source*)> m_source;
    std::unique_ptr<zip, void (*)(zip*)> m_zip;
    std::string m_bytes;
};

} // namespace lehr
