// lehr-measure-reading TABLE, for reading.py. Prints the seconds that readTable() takes, and proof of what it read.

#include "core/compute/stopwatch.h"
#include "core/data/column_summary.h"
#include "core/io/table_reader.h"

#include <lehr/error.h>

#include <cstdio>

int main(int argc, char** argv)
try {
    if (argc != 2)
        throw lehr::InputError("Usage: lehr-measure-reading TABLE");
    const lehr::Stopwatch watch;
    const lehr::Table table = lehr::readTable(argv[1]).table;
    const double seconds = watch.seconds();
    std::printf("{\"seconds\": %g, \"rows\": %zu, \"last_mean\": %.17g}\n", seconds, table.rowCount(),
                lehr::summarise(table.columns.back()).mean);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
