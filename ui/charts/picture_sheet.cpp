#include "ui/charts/picture_sheet.h"

#include "ui/common/text.h"
#include "ui/common/theme.h"

#include <QCoreApplication>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

constexpr qsizetype mostPictures = 256;

struct Pictures {
    Q_DECLARE_TR_FUNCTIONS(lehr::PictureSheet)
};

/// `level` turns what a pixel's input neuron has into 0 to 1. A pixel that is no input gets `blank`.
template <typename Level>
QImage pictureOf(const Encoding& encoding, const float* neurons, uint blank, const Level& level)
{
    QImage picture(encoding.image.width, encoding.image.height, QImage::Format_Indexed8);
    picture.setColorCount(256);
    picture.fill(blank);
    for (const Feature& input : encoding.inputs) {
        if (!input.isCategory() && input.column < picture.width() * picture.height()) {
            picture.scanLine(input.column / picture.width())[input.column % picture.width()] =
                static_cast<uchar>(std::clamp(std::lround(255 * level(input, *neurons)), 0L, 255L));
        }
        neurons += input.width();
    }
    return picture;
}

QList<QRgb> pictureColours(bool isSigned)
{
    const Theme colours = theme();
    const QColor paper = mix(colours.card, colours.track, 0.6);
    QList<QRgb> table;
    for (int index = 0; index < 256; ++index) {
        const double level = isSigned ? index / 127.5 - 1 : index / 255.0;
        table << mix(paper,
                     !isSigned   ? colours.text
                     : level > 0 ? colours.accent
                                 : colours.warm,
                     std::abs(level))
                     .rgb();
    }
    return table;
}

} // namespace

PictureSheet PictureSheet::ofRows(const Encoding& encoding, const Samples& samples, std::span<const double> answers,
                                  bool onlyWrong, bool areHeldOut)
{
    const std::vector<std::string>& levels = encoding.targets.front().levels;
    const auto className = [&](double index) {
        return index < static_cast<double>(levels.size()) ? toQString(levels[static_cast<std::size_t>(index)]) : "?";
    };
    const auto ink = [](const Feature& pixel, float value) {
        return pixel.maximum > pixel.minimum ? (pixel.fromAxis(value) - pixel.minimum) / (pixel.maximum - pixel.minimum)
                                             : 0;
    };

    PictureSheet sheet;
    std::size_t wrongCount = 0;
    for (std::size_t row = 0; row < answers.size(); ++row) {
        const std::span targets(&samples.targets[row * samples.outputWidth], samples.outputWidth);
        const auto truth = static_cast<double>(std::ranges::find(targets, 1.0F) - targets.begin());
        const bool isWrong = !levels.empty() && answers[row] != truth;
        wrongCount += isWrong ? 1 : 0;
        if (sheet.pictures.size() == mostPictures || (onlyWrong && !isWrong))
            continue;
        const QString caption = levels.empty() ? QString::number(answers[row], 'g', 3)
                                : isWrong      ? className(truth) + "→" + className(answers[row])
                                               : className(truth);
        sheet.pictures << Picture{pictureOf(encoding, &samples.inputs[row * samples.inputWidth], 0, ink), caption,
                                  isWrong};
    }
    if (levels.empty())
        sheet.heading = areHeldOut ? Pictures::tr("Predictions for held-out rows") : Pictures::tr("Predictions");
    else
        sheet.heading = (areHeldOut ? Pictures::tr("%1 of %2 held-out rows wrong (true→predicted)")
                                    : Pictures::tr("%1 of %2 training rows wrong (true→predicted)"))
                            .arg(formatCount(wrongCount), formatCount(answers.size()));
    return sheet;
}

PictureSheet PictureSheet::ofWeights(const Model& model)
{
    const std::size_t fanIn = model.lead().topology.fanIn(0);
    const int units = model.lead().topology.layers.front().width;
    PictureSheet sheet{.heading = Pictures::tr("Weights of the first layer's %1 units").arg(formatCount(units)),
                       .isSigned = true};
    for (int unit = 0; unit < std::min<qsizetype>(units, mostPictures); ++unit) {
        const std::span weights(&model.lead().members.front().values[unit * fanIn], fanIn);
        const auto [lowest, highest] = std::ranges::minmax(weights);
        const double reach = std::max({-lowest, highest, 1e-30F});
        const auto level = [reach](const Feature&, float weight) { return 0.5 + weight / (2 * reach); };
        sheet.pictures << Picture{pictureOf(model.encoding, weights.data(), 128, level)};
    }
    return sheet;
}

void PictureSheet::paint(QPainter& painter, QRect area) const
{
    const Theme colours = theme();
    painter.setFont(scaledFont(painter.font(), 0.85));
    const QFontMetrics metrics = painter.fontMetrics();
    painter.setPen(colours.muted);
    painter.drawText(area, Qt::AlignLeft | Qt::AlignTop, metrics.elidedText(heading, Qt::ElideRight, area.width()));
    area.setTop(area.top() + metrics.height() + 4);
    if (pictures.isEmpty())
        return;

    constexpr int gap = 4;
    const QSize pixels = pictures.front().levels.size();
    const int captionHeight = isSigned ? 0 : metrics.height();
    const auto cellFor = [&](int side) {
        return pixels.scaled(side, side, Qt::KeepAspectRatio).expandedTo({1, 1}) + QSize(gap, gap + captionHeight);
    };
    const auto room = [&](QSize cell) {
        return (area.width() + gap) / cell.width() * ((area.height() + gap) / cell.height());
    };
    int side = 7 * metrics.height();
    while (side > 2 * metrics.height() && room(cellFor(side)) < pictures.size())
        --side;

    const QSize cell = cellFor(side);
    const int columns = std::max((area.width() + gap) / cell.width(), 1);
    const QList<QRgb> table = pictureColours(isSigned);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    for (int index = 0; index < std::min<qsizetype>(room(cell), pictures.size()); ++index) {
        const QRect frame(area.topLeft() + QPoint(index % columns * cell.width(), index / columns * cell.height()),
                          cell - QSize(gap, gap + captionHeight));
        QImage image = pictures[index].levels;
        image.setColorTable(table);
        painter.drawImage(frame, image);
        painter.setPen(pictures[index].isWrong ? colours.bad : colours.muted);
        painter.drawText(QRect(frame.left() - gap / 2, frame.bottom() + 1, cell.width(), captionHeight),
                         Qt::AlignCenter, metrics.elidedText(pictures[index].caption, Qt::ElideRight, cell.width()));
    }
}

} // namespace lehr
