#pragma once

#include "ui/compare/plots/study_plots.h"

#include <filesystem>

namespace lehr {

/// A study's charts on white paper, with a key and a caption.
struct FigureSheet {
    std::vector<StudyPlot> plots;
    QSizeF millimetres = {}; // Invalid for a size that suits the plots.
    double fontPoints = 10;
    QString title = {};
    QStringList entries = {}; // The names of those to show. Empty for all.
    bool isGrey = false;

    /// In pixels of the screen.
    [[nodiscard]] QSize size(const StudyView& view) const;
    void paint(QPainter& painter, const StudyView& whole) const;
    /// As PNG, SVG or PDF. Throws InputError.
    void save(const std::filesystem::path& path, const StudyView& view) const;
};

[[nodiscard]] double pixelsPerMillimetre();

} // namespace lehr
