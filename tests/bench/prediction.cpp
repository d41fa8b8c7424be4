// lehr-measure-prediction MODEL.lehr ROWS OUTPUTS, for prediction.py. The last two are files of raw floats.
// For each line of standard input it calls Network::run() on all the rows, and prints the seconds.

#include "core/compute/stopwatch.h"
#include "core/io/file_bytes.h"
#include "core/io/file_saving.h"
#include "core/io/project_file.h"

#include <lehr/lehr.h>

#include <cstring>
#include <iostream>

int main(int argc, char** argv)
try {
    if (argc != 4)
        throw lehr::InputError("Usage: lehr-measure-prediction MODEL.lehr ROWS OUTPUTS");
    const lehr::Project project = lehr::loadProject(argv[1]);
    const lehr::Network network(project.runs.at(project.currentRun));
    const std::string bytes = lehr::readFileBytes(argv[2]);
    std::vector<float> rows(bytes.size() / sizeof(float));
    std::memcpy(rows.data(), bytes.data(), rows.size() * sizeof(float));

    std::vector<float> outputs;
    for (std::string line; std::getline(std::cin, line);) {
        const lehr::Stopwatch watch;
        outputs = network.run(rows);
        std::cout << watch.seconds() << '\n' << std::flush;
    }
    lehr::saveFile(argv[3], {reinterpret_cast<const char*>(outputs.data()), outputs.size() * sizeof(float)});
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
