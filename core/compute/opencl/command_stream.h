#pragma once

#include "core/compute/opencl/opencl_device.h"

#include <span>
#include <vector>

namespace lehr {

template <class... Arguments>
void setArguments(cl::Kernel& kernel, cl_uint first, const Arguments&... arguments)
{
    (kernel.setArg(first++, arguments), ...);
}

/// A buffer that grows to what is asked of it, and then forgets its contents.
class GrowingBuffer {
public:
    [[nodiscard]] const cl::Buffer& get() const { return m_buffer; }

private:
    friend class CommandStream;

    cl::Buffer m_buffer;
    std::size_t m_bytes = 0;
};

/// An engine's use of a queue. Writes and launches do not wait, and reads do.
class CommandStream {
public:
    explicit CommandStream(OpenClDevice& device)
        : m_device(device)
    {
    }
    CommandStream(const CommandStream&) = delete;
    CommandStream& operator=(const CommandStream&) = delete;
    ~CommandStream();

    /// Waits for the earlier queue, if there was one.
    void useQueue(cl::CommandQueue queue);
    void finish();

    const cl::Buffer& reserve(GrowingBuffer& buffer, std::size_t bytes) const;

    template <class Value>
    [[nodiscard]] cl::Buffer constant(const std::vector<Value>& values)
    {
        cl::Buffer buffer = m_device.allocate(values.size() * sizeof(Value));
        m_queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, values.size() * sizeof(Value), values.data());
        return buffer;
    }

    void write(const cl::Buffer& buffer, std::span<const std::byte> bytes, std::size_t offset = 0);

    template <class Values>
    const cl::Buffer& upload(GrowingBuffer& buffer, const Values& values)
    {
        const auto bytes = std::as_bytes(std::span(values));
        write(reserve(buffer, bytes.size()), bytes);
        return buffer.get();
    }

    template <class Value>
    [[nodiscard]] std::vector<Value> read(const cl::Buffer& buffer, std::size_t count, std::size_t offset = 0)
    {
        std::vector<Value> values(count);
        m_queue.enqueueReadBuffer(buffer, CL_TRUE, offset, count * sizeof(Value), values.data());
        m_inFlight.clear();
        return values;
    }

    void launch(const cl::Kernel& kernel, std::size_t team, std::size_t groups, std::size_t second = 1,
                std::size_t third = 1);

private:
    OpenClDevice& m_device;
    cl::CommandQueue m_queue;
    std::vector<std::vector<std::byte>> m_inFlight; // What writes may still be reading, until the queue has run dry.
};

} // namespace lehr
