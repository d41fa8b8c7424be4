#pragma once

#include <QColor>
#include <QFont>
#include <QPalette>

namespace lehr {

/// What a colour means. Training rows and positive weights are Accent; held-out rows, negative weights and
/// temperature are Warm.
enum class Tone { Text, Muted, Accent, Warm, Good, Bad };

/// The window's colours, derived from a palette. Read them while painting, so that they follow it when it changes.
struct Theme {
    explicit Theme(const QPalette& palette);

    [[nodiscard]] QColor colour(Tone tone) const;
    /// For things that only need telling apart, such as devices and classes.
    [[nodiscard]] QColor series(int index) const;

    bool isDark;
    QColor card;
    QColor backdrop;
    QColor border;
    QColor track; // Grooves, and whatever the pointer is over.
    QColor text;
    QColor muted;
    QColor accent;
    QColor onAccent;
    QColor warm;
    QColor good;
    QColor bad;
};

/// Of the application's palette.
[[nodiscard]] Theme theme();

/// While one exists, theme() gives its thread the colours for a white page.
class PaperTheme {
public:
    PaperTheme();
    ~PaperTheme();
    Q_DISABLE_COPY_MOVE(PaperTheme)
};

[[nodiscard]] QColor mix(const QColor& from, const QColor& to, double fraction);
[[nodiscard]] QColor faded(QColor colour, double opacity);
[[nodiscard]] QFont scaledFont(QFont font, double factor, QFont::Weight weight = QFont::Normal);
/// The system's fixed-width font, at a multiple of the size of `beside`.
[[nodiscard]] QFont codeFont(const QFont& beside, double factor);

} // namespace lehr
