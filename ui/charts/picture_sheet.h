#pragma once

#include "core/data/dataset.h"
#include "core/model/model.h"

#include <QImage>
#include <QList>

#include <span>

class QPainter;

namespace lehr {

/// Small pictures in a grid, for a table whose rows are images. Their colours come from the theme as they are drawn.
struct PictureSheet {
    struct Picture {
        QImage levels; // Indexed: from blank to full ink, or for weights from the most negative to the most positive.
        QString caption;
        bool isWrong = false;
    };

    /// The first rows, or the first that are misclassified. `answers` has a class or a value for each sample.
    [[nodiscard]] static PictureSheet ofRows(const Encoding& encoding, const Samples& samples,
                                             std::span<const double> answers, bool onlyWrong, bool areHeldOut);
    /// What each unit of the first layer responds to.
    [[nodiscard]] static PictureSheet ofWeights(const Model& model);

    /// As many as fit, as large as they can be.
    void paint(QPainter& painter, QRect area) const;

    QString heading;
    QList<Picture> pictures;
    bool isSigned = false;
};

} // namespace lehr
