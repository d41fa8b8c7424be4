// An OpenCL driver that hangs or crashes as soon as the loader asks it anything.
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <thread>

extern "C" void* clGetExtensionFunctionAddress(const char* /*name*/)
{
    if (std::getenv("BROKEN_DRIVER_HANGS") != nullptr)
        std::this_thread::sleep_for(std::chrono::minutes(10));
    std::raise(SIGSEGV);
    return nullptr;
}
