#pragma once

#include "core/project/parts.h"

#include <QBuffer>

#include <memory>
#include <string>
#include <string_view>

class QuaZip;

namespace lehr {

/// Builds a zip in memory, so that a failure half-way cannot touch a file.
class ZipWriter : public PartWriter {
public:
    ZipWriter();
    ~ZipWriter() override;

    void add(const std::string& name, std::string_view contents) override;
    /// The whole archive, valid as long as the writer.
    [[nodiscard]] std::string_view finish();

private:
    QBuffer m_buffer;
    std::unique_ptr<QuaZip> m_zip;
};

} // namespace lehr
