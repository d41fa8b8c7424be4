#include "app/driver_trial.h"

#include "app/pocl_cache.h"
#include "core/compute/device_list.h"
#include "core/compute/file_cache.h"

#include <QDateTime>
#include <QDeadlineTimer>
#include <QDir>
#include <QProcess>
#include <QTemporaryDir>

#include <cstdlib>
#include <deque>

namespace lehr {
namespace {

constexpr const char* trialArgument = "--try-drivers";
constexpr const char* vendorsVariable = "OCL_ICD_VENDORS";
constexpr const char* librariesVariable = "OCL_ICD_FILENAMES";

/// NVIDIA's loader appends a file's name as it is.
QString vendorsPath(const QTemporaryDir& folder)
{
    return folder.path() + '/';
}

/// Empty where drivers are registered some other way, as on Windows and macOS. They then stand or fall together.
QFileInfoList driverFiles()
{
    const QString usual = qEnvironmentVariable("OPENCL_VENDOR_PATH", "/etc/OpenCL/vendors");
    return QDir(qEnvironmentVariable(vendorsVariable, usual)).entryInfoList({"*.icd"}, QDir::Files);
}

void copyDriverFile(const QFileInfo& file, const QTemporaryDir& folder)
{
    if (file.exists() && folder.isValid())
        QFile::copy(file.filePath(), folder.filePath(file.fileName()));
}

/// A copy of this program that lists one driver's devices, or without a file, those of all.
class Trial {
public:
    Trial(const QString& program, const QFileInfo& driver)
        : m_driver(driver)
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        if (driver.exists() && m_vendors.isValid()) {
            copyDriverFile(driver, m_vendors);
            environment.insert(vendorsVariable, vendorsPath(m_vendors));
            environment.remove(librariesVariable);
        }
        m_process.setProcessEnvironment(environment);
        m_process.start(program, {trialArgument});
    }

    ~Trial()
    {
        m_process.kill();
        m_process.waitForFinished(1000);
    }

    [[nodiscard]] const QFileInfo& driver() const { return m_driver; }

    /// A sentence, or nothing if the driver is sound or could not be tried.
    [[nodiscard]] QString fault(QDeadlineTimer deadline)
    {
        if (!m_process.waitForStarted())
            return {};
        const bool hasEnded = m_process.waitForFinished(std::max(static_cast<int>(deadline.remainingTime()), 100));
        if (hasEnded && m_process.exitStatus() == QProcess::NormalExit && m_process.exitCode() == 0)
            return {};
        return QString("The OpenCL driver %1%2 while listing its devices, so it is left out. Update or remove it. ")
            .arg(m_driver.exists() ? m_driver.filePath() + ' ' : QString(),
                 hasEnded ? "crashed" : "did not answer in time");
    }

private:
    QFileInfo m_driver;
    QTemporaryDir m_vendors;
    QProcess m_process;
};

/// Runs `list` with the sound drivers only, and returns what was wrong with the others.
std::string listSoundDrivers(const QString& program, const std::function<void()>& list)
{
    std::deque<Trial> trials;
    for (const QFileInfo& file : driverFiles())
        trials.emplace_back(program, file);
    // A loader may find drivers in other places too.
    Trial together(program, QFileInfo());

    const int seconds = qEnvironmentVariableIntValue("LEHR_DRIVER_SECONDS");
    const QDeadlineTimer deadline(std::chrono::seconds(seconds > 0 ? std::min(seconds, 3600) : 20));
    const QString jointFault = together.fault(deadline);
    if (jointFault.isEmpty()) {
        list();
        return {};
    }

    const QTemporaryDir sound;
    QString faults;
    for (Trial& trial : trials) {
        const QString fault = trial.fault(deadline);
        if (fault.isEmpty())
            copyDriverFile(trial.driver(), sound);
        faults += fault;
    }
    if (sound.isValid() && !QDir(sound.path()).isEmpty()) {
        qputenv(vendorsVariable, QFile::encodeName(vendorsPath(sound)));
        qunsetenv(librariesVariable);
        list();
    }
    return (faults.isEmpty() ? jointFault : faults).trimmed().toStdString();
}

/// Changes when the drivers may have.
std::vector<unsigned char> driverFingerprint()
{
    QByteArray text = QSysInfo::bootUniqueId() + qgetenv(vendorsVariable) + qgetenv("OPENCL_VENDOR_PATH")
                      + qgetenv(librariesVariable) + '\n';
    for (const QFileInfo& file : driverFiles())
        text += file.fileName().toUtf8() + QByteArray::number(file.lastModified().toMSecsSinceEpoch());
    return {text.begin(), text.end()};
}

/// A trial doubles the time that drivers take to load, so a success is remembered. It is forgotten during each
/// listing, so that a driver that has gone bad since is caught at the next start.
std::string guardListing(const QString& program, const std::function<void()>& list)
{
    const FileCache cache = FileCache::forKernels();
    const std::string key = "// The drivers that were last listed without a fault\n";
    const std::vector<unsigned char> fingerprint = driverFingerprint();
    const bool wereSound = cache.read(key) == fingerprint;
    cache.write(key, {});

    std::string faults;
    if (wereSound)
        list();
    else
        faults = listSoundDrivers(program, list);
    if (faults.empty())
        cache.write(key, fingerprint);
    watchPoclCache();
    return faults;
}

} // namespace

void tryDriversBeforeUse(int argc, const char* const* argv)
{
    if (argc == 2 && std::string_view(argv[1]) == trialArgument) {
        static_cast<void>(listDevices());
        std::_Exit(0);
    }
    choosePoclCache();
    setDriverGuard(std::bind_front(guardListing, QFile::decodeName(argv[0])));
}

} // namespace lehr
