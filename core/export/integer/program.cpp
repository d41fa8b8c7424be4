#include "core/export/integer/program.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace lehr {

namespace {

#define LEHR_ROUTINE void
#define LEHR_WORD(address) (*(address))
#define LEHR_LONG(address) (std::int32_t{(address)[1]} * 65536 + static_cast<std::uint16_t>((address)[0]))
using std::int16_t, std::int32_t, std::uint16_t, std::uint32_t, std::uint8_t;
#include "firmware/angle.c"
#include "firmware/below_top.c"
#include "firmware/curves.c"
#include "firmware/embedding.c"
#include "firmware/layer.c"
#include "firmware/levels.c"
#include "firmware/lines.c"
#include "firmware/mean.c"
#include "firmware/packed_layer.c"
#include "firmware/shares.c"
#include "firmware/table.c"
#undef LEHR_LONG
#undef LEHR_ROUTINE
#undef LEHR_WORD

struct RoutineEntry {
    std::string_view name;
    void (*function)(const std::int16_t*, const std::int16_t*, std::int16_t*);
    std::string_view source;
};

const RoutineEntry& entryOf(Routine routine)
{
    // clang-format off
    static constexpr auto entries = std::to_array<RoutineEntry>({
        {"curves", lehr_curves,
#include "embedded/curves.c.inc"
        },
        {"lines", lehr_lines,
#include "embedded/lines.c.inc"
        },
        {"table", lehr_table,
#include "embedded/table.c.inc"
        },
        {"layer", lehr_layer,
#include "embedded/layer.c.inc"
        },
        {"packed_layer", lehr_packed_layer,
#include "embedded/packed_layer.c.inc"
        },
        {"levels", lehr_levels,
#include "embedded/levels.c.inc"
        },
        {"embedding", lehr_embedding,
#include "embedded/embedding.c.inc"
        },
        {"below_top", lehr_below_top,
#include "embedded/below_top.c.inc"
        },
        {"shares", lehr_shares,
#include "embedded/shares.c.inc"
        },
        {"mean", lehr_mean,
#include "embedded/mean.c.inc"
        },
        {"angle", lehr_angle,
#include "embedded/angle.c.inc"
        },
    });
    // clang-format on
    return entries.at(static_cast<std::size_t>(routine));
}

} // namespace

double FixedPoint::placeOf(double value) const
{
    return std::clamp<double>(std::isnan(value) ? 0 : (value - offset) / scale, low, high);
}

std::int16_t FixedPoint::nearest(double value) const
{
    return static_cast<std::int16_t>(std::lround(placeOf(value)));
}

std::string_view routineName(Routine routine)
{
    return entryOf(routine).name;
}

std::string_view routineSource(Routine routine)
{
    return entryOf(routine).source;
}

std::string_view routinePrelude()
{
    return
#include "embedded/prelude.c.inc"
        ;
}

void runRoutine(Routine routine, const Words& data, const std::int16_t* in, std::int16_t* out)
{
    entryOf(routine).function(data.data(), in, out);
}

int IntegerProgram::sizeOf(Area area) const
{
    int size = area == Area::Inputs ? static_cast<int>(inputs.size()) : 0;
    for (const IntegerStep& step : steps)
        size = std::max(size, step.out.area == area ? step.out.index + step.count : 0);
    return size;
}

std::vector<const Words*> IntegerProgram::distinctData() const
{
    std::vector<const Words*> distinct;
    for (const IntegerStep& step : steps) {
        if (std::ranges::none_of(distinct, [&](const Words* data) { return *data == step.data; }))
            distinct.push_back(&step.data);
    }
    return distinct;
}

std::size_t IntegerProgram::dataBytes() const
{
    std::size_t bytes = 0;
    for (const Words* data : distinctData())
        bytes += data->size() * sizeof(std::int16_t);
    return bytes;
}

Words IntegerProgram::run(std::span<const std::int16_t> rows) const
{
    std::array<Words, areaCount> areas;
    for (std::size_t area = 0; area < areaCount; ++area)
        areas[area].resize(sizeOf(static_cast<Area>(area)));
    const auto at = [&](Place place) { return areas[static_cast<std::size_t>(place.area)].data() + place.index; };
    Words results;
    for (; !rows.empty(); rows = rows.subspan(inputs.size())) {
        std::ranges::copy(rows.first(inputs.size()), at({Area::Inputs}));
        for (const IntegerStep& step : steps)
            runRoutine(step.routine, step.data, at(step.in), at(step.out));
        results.insert(results.end(), at({Area::Outputs}), at({Area::Outputs}) + outputs.size());
    }
    return results;
}

void appendLong(Words& words, std::int64_t value)
{
    words.insert(words.end(), {static_cast<std::int16_t>(value), static_cast<std::int16_t>(value >> 16)});
}

} // namespace lehr
