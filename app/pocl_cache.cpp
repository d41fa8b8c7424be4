#include "app/pocl_cache.h"

#include "core/compute/file_cache.h"

#include <QtGlobal>

#include <csignal>
#include <cstdio>

#ifdef Q_OS_UNIX
#include <unistd.h>
#endif

namespace lehr {

#ifdef Q_OS_UNIX
namespace {

/// Made beforehand, since a signal's handler may not allocate.
struct CrashPlan {
    std::string folder;
    std::string aside; // Empty if the folder is the user's.
    std::string message;
};

const CrashPlan* crashPlan = nullptr;

void onCrash(int signal)
{
    const bool isUsed = crashPlan->aside.empty()
                            ? access(crashPlan->folder.c_str(), F_OK) == 0
                            : std::rename(crashPlan->folder.c_str(), crashPlan->aside.c_str()) == 0;
    if (isUsed)
        std::ignore = write(STDERR_FILENO, crashPlan->message.data(), crashPlan->message.size());
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

} // namespace

void choosePoclCache()
{
    constexpr const char* variable = "POCL_CACHE_DIR";
    const bool isOwn = qEnvironmentVariableIsEmpty(variable);
    const std::filesystem::path kernels = FileCache::forKernels().folder();
    if (isOwn && kernels.empty())
        return;
    const std::string folder = isOwn ? (kernels.parent_path() / "pocl").string() : qgetenv(variable).toStdString();
    crashPlan = new CrashPlan{
        folder, isOwn ? folder + ".damaged" : "",
        "Lehr crashed. Damage to the OpenCL driver's cache in " + folder + " can cause that"
            + (isOwn ? ", so the next start will make a new one.\n" : ". It is safe to delete that folder.\n")};
    std::error_code absent;
    std::filesystem::remove_all(crashPlan->aside, absent);
    qputenv(variable, folder.c_str());
}

void watchPoclCache()
{
    for (const int signal : {SIGABRT, SIGBUS, SIGILL}) {
        if (crashPlan != nullptr)
            std::signal(signal, onCrash);
    }
}
#else
void choosePoclCache() {}
void watchPoclCache() {}
#endif

} // namespace lehr
