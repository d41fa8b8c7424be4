// A project as named parts, which Python zips or pickles.
#include "app/python/binding.h"
#include "core/data/text.h"
#include "core/project/lost_work.h"
#include "core/project/project_parts.h"

#include <lehr/error.h>

namespace lehr::python {
namespace {

struct DictWriter : PartWriter {
    void add(const std::string& name, std::string_view contents) override
    {
        parts[name.c_str()] = nb::bytes(contents.data(), contents.size());
    }

    nb::dict parts;
};

struct DictReader : PartReader {
    bool contains(const std::string& name) override { return parts.contains(name.c_str()); }

    std::string read(const std::string& name, std::uint64_t maximumSize) override
    {
        if (!contains(name))
            throw InputError("its part " + inQuotes(name) + " is missing");
        const auto bytes = nb::cast<nb::bytes>(parts[name.c_str()]);
        if (bytes.size() > maximumSize)
            throw InputError("its part " + inQuotes(name) + " is too large");
        return {bytes.c_str(), bytes.size()};
    }

    nb::dict parts;
};

/// A link is relative to the file that it was read from, so none is kept.
Project asSaved(Project project, bool withData)
{
    project.tableLink = project.testTableLink = std::nullopt;
    if (!withData)
        project.table = project.testTable = nullptr;
    return project;
}

} // namespace

void bindParts(nb::module_& module, nb::class_<HeldProject>& project)
{
    module.def("from_parts", [](const nb::dict& parts) {
        DictReader reader;
        reader.parts = parts;
        return HeldProject(readProject(reader));
    });
    project.def("parts", [](const HeldProject& held, bool withData) {
        DictWriter writer;
        writeProject(writer, asSaved(held.project, withData));
        return writer.parts;
    });
    project.def("has_table", [](const HeldProject& held) { return held.project.table != nullptr; });
    project.def("would_lose", [](const HeldProject& held, const HeldProject& earlier, bool withData) {
        return whatWouldBeLost(earlier.project, asSaved(held.project, withData), false);
    });
}

} // namespace lehr::python
