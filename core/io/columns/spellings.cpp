#include "core/io/columns/spellings.h"

#include "core/data/levels.h"

#include <QString>
#include <fmt/format.h>

#include <map>

namespace lehr {
namespace {

struct Spelling {
    std::string text;
    std::size_t rows = 0;
    std::size_t firstRow = 0;
};

/// Labels with one loose key, the commonest first.
using Spellings = std::vector<Spelling>;

std::vector<Spellings> groupSpellings(std::span<const ColumnCells::WordUse> words,
                                      const std::vector<std::string>& labels)
{
    std::map<std::string, Spellings> byKey;
    for (std::size_t word = 0; word < labels.size(); ++word) {
        if (labels[word].empty())
            continue;
        Spellings& group = byKey[looseKey(labels[word])];
        if (const auto same = std::ranges::find(group, labels[word], &Spelling::text); same != group.end())
            same->rows += words[word].rows;
        else
            group.push_back({labels[word], words[word].rows, words[word].firstRow});
    }
    std::vector<Spellings> groups;
    for (auto& [key, group] : byKey) {
        std::ranges::stable_sort(group, std::greater(), &Spelling::rows);
        if (group.size() > 1)
            groups.push_back(std::move(group));
    }
    return groups;
}

bool isSlip(const Spelling& spelling, const Spelling& commonest)
{
    return (spelling.rows <= 2 && spelling.rows < commonest.rows) || 10 * spelling.rows < commonest.rows;
}

bool differOnlyByCase(const Spelling& first, const Spelling& second)
{
    return matchKey(first.text) == matchKey(second.text);
}

/// "yes", "Yes" and "YES" are one word as people type it. "Rr", "mW" and "AaBb" are codes.
bool isTypedWord(const std::string& text)
{
    const QString word = QString::fromStdString(text);
    const QString lower = word.toLower();
    const auto isCasedPlainly = [](const QString& part) {
        return part == part.toUpper() || part.mid(1) == part.mid(1).toLower();
    };
    const bool isCode = lower.size() < 3 ? !isAmong(lower.toStdString(), {"ok", "no", "on", "up", "ja"})
                                         : lower.count(lower.front()) == lower.size();
    return !isCode && std::ranges::all_of(word.split(' '), isCasedPlainly);
}

/// It does if two spellings of a code are both common, and no word shows that the typing was careless.
bool caseMatters(const std::vector<Spellings>& groups)
{
    bool hasCodes = false;
    for (const Spellings& group : groups) {
        if (group[1].rows < 2 || isSlip(group[1], group[0]) || !differOnlyByCase(group[0], group[1]))
            continue;
        if (std::ranges::all_of(group, isTypedWord, &Spelling::text))
            return false;
        hasCodes = true;
    }
    return hasCodes;
}

} // namespace

std::vector<std::string> mergeSpellings(const ColumnReading& reading, std::span<const ColumnCells::WordUse> words,
                                        std::vector<std::string>& labels)
{
    const std::vector<Spellings> groups = groupSpellings(words, labels);
    const bool keepsCase = caseMatters(groups);
    std::map<std::string, std::string> merged;
    std::vector<std::string> typos;
    std::vector<std::string> apart;
    for (const Spellings& group : groups) {
        const Spelling& commonest = group.front();
        for (const Spelling& other : std::span(group).subspan(1)) {
            const bool isCase = differOnlyByCase(other, commonest);
            const bool isSameNumber = withoutZeroFraction(other.text) == withoutZeroFraction(commonest.text);
            if (!isSameNumber && (isCase ? keepsCase : !isSlip(other, commonest))) {
                if (std::ranges::count(apart, commonest.text) == 0)
                    apart.push_back(commonest.text);
                apart.push_back(other.text);
                continue;
            }
            merged[other.text] = commonest.text;
            if (!isSameNumber && !(isCase && isTypedWord(other.text)))
                typos.push_back(reading.quote(other.text, other.firstRow) + " was taken as "
                                + inQuotes(commonest.text));
        }
    }
    for (std::string& label : labels) {
        if (const auto entry = merged.find(label); entry != merged.end())
            label = entry->second;
    }

    std::vector<std::string> notes;
    if (!typos.empty()) {
        notes.push_back(
            fmt::format("In {}, {}{}.", reading.name(), typos.front(),
                        typos.size() > 1 ? ", and " + counted(typos.size() - 1, "other slip") + " likewise" : ""));
    }
    if (!apart.empty()) {
        notes.push_back(fmt::format("In {}, these labels are alike but each is common, so they were kept apart: {}.",
                                    reading.name(), quotedList(apart)));
    }
    return notes;
}

} // namespace lehr
