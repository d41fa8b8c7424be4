#pragma once

#include <cstdint>
#include <string>

// A project is stored as named parts. What holds them, such as a zip archive, is not the core's concern.
namespace lehr {

class PartWriter {
public:
    virtual ~PartWriter() = default;
    virtual void add(const std::string& name, std::string_view contents) = 0;
};

class PartReader {
public:
    virtual ~PartReader() = default;
    [[nodiscard]] virtual bool contains(const std::string& name) = 0;
    /// Throws an InputError that holds only a cause, such as "it is cut short".
    [[nodiscard]] virtual std::string read(const std::string& name, std::uint64_t maximumSize) = 0;
};

} // namespace lehr
