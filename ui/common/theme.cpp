#include "ui/common/theme.h"

#include <QFontDatabase>
#include <QFontInfo>
#include <QGuiApplication>

#include <array>
#include <cmath>

namespace lehr {
namespace {

thread_local int paperThemes = 0;

} // namespace

Theme::Theme(const QPalette& palette)
    : isDark(palette.color(QPalette::Active, QPalette::Base).lightness() < 128)
    , card(palette.color(QPalette::Active, QPalette::Base))
    , backdrop(isDark ? card.darker(140) : mix(card, QColor(0x2b4a8c), 0.06))
    , border(mix(card, QColor(isDark ? 0xb4c4e4 : 0x2b4070), 0.16))
    , track(mix(card, border, 0.5))
    , text(palette.color(QPalette::Active, QPalette::Text))
    , muted(mix(mix(card, text, 0.64), QColor(0x5a78b4), 0.16))
    , accent(isDark ? 0x6aa2ff : 0x2563c9)
    , onAccent(isDark ? 0x0e1626 : 0xffffff)
    , warm(isDark ? 0xf59a4e : 0xd96a14)
    , good(isDark ? 0x52c792 : 0x218a5a)
    , bad(isDark ? 0xff7f7a : 0xc9302c)
{
}

QColor Theme::colour(Tone tone) const
{
    return std::array{text, muted, accent, warm, good, bad}.at(static_cast<std::size_t>(tone));
}

QColor Theme::series(int index) const
{
    const std::array colours{accent,           warm, good, QColor(0x9a6bdb), QColor(0xd9558f), QColor(0x22a5b8),
                             QColor(0xb39b1c), muted};
    return colours.at(index % colours.size());
}

Theme theme()
{
    if (paperThemes == 0)
        return Theme(QGuiApplication::palette());
    Theme paper{QPalette(Qt::white)};
    for (QColor* tinted : {&paper.backdrop, &paper.border, &paper.track, &paper.muted})
        *tinted = QColor::fromHsl(0, 0, tinted->lightness());
    return paper;
}

PaperTheme::PaperTheme()
{
    ++paperThemes;
}

PaperTheme::~PaperTheme()
{
    --paperThemes;
}

QColor mix(const QColor& from, const QColor& to, double fraction)
{
    const auto channel = [fraction](int a, int b) { return qRound(std::lerp(a, b, fraction)); };
    return {channel(from.red(), to.red()), channel(from.green(), to.green()), channel(from.blue(), to.blue())};
}

QColor faded(QColor colour, double opacity)
{
    colour.setAlphaF(static_cast<float>(opacity));
    return colour;
}

QFont scaledFont(QFont font, double factor, QFont::Weight weight)
{
    font.setPointSizeF(QFontInfo(font).pointSizeF() * factor);
    font.setWeight(weight);
    return font;
}

QFont codeFont(const QFont& beside, double factor)
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPointSizeF(QFontInfo(beside).pointSizeF() * factor);
    return font;
}

} // namespace lehr
