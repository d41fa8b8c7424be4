#include "core/io/arduino_zip.h"

#include "core/export/chip/arduino.h"
#include "core/io/zip_writer.h"

namespace lehr {

std::string arduinoZip(const Export& header, const std::string& name)
{
    ZipWriter zip;
    for (const auto& [path, contents] : arduinoLibrary(header, name))
        zip.add(path, contents);
    return std::string(zip.finish());
}

} // namespace lehr
