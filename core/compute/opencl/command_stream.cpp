#include "core/compute/opencl/command_stream.h"

namespace lehr {

CommandStream::~CommandStream()
{
    if (m_queue() != nullptr)
        clFinish(m_queue());
}

void CommandStream::useQueue(cl::CommandQueue queue)
{
    if (m_queue() != nullptr)
        finish();
    m_queue = std::move(queue);
}

void CommandStream::finish()
{
    m_queue.finish();
    m_inFlight.clear();
}

const cl::Buffer& CommandStream::reserve(GrowingBuffer& buffer, std::size_t bytes) const
{
    if (bytes > buffer.m_bytes || buffer.m_bytes == 0) {
        buffer.m_bytes = std::max<std::size_t>(bytes, 64);
        buffer.m_buffer = m_device.allocate(buffer.m_bytes);
    }
    return buffer.m_buffer;
}

void CommandStream::write(const cl::Buffer& buffer, std::span<const std::byte> bytes, std::size_t offset)
{
    const auto& copy = m_inFlight.emplace_back(bytes.begin(), bytes.end());
    m_queue.enqueueWriteBuffer(buffer, CL_FALSE, offset, copy.size(), copy.data());
}

void CommandStream::launch(const cl::Kernel& kernel, std::size_t team, std::size_t groups, std::size_t second,
                           std::size_t third)
{
    m_queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(groups * team, second, third),
                                 cl::NDRange(team, 1, 1));
}

} // namespace lehr
