#pragma once

#include "ui/common/theme.h"

#include <QWidget>

#include <functional>

namespace lehr {

/// Something that Lehr decided or doubts, and what one click does about it.
struct Note {
    QString text;
    Tone tone = Tone::Text;
    QString action = {}; // Empty if there is nothing to click.
    QString toolTip = {};
    std::function<void()> act = {};
};

/// A note's text, with its link beside it.
class NoteRow : public QWidget {
    Q_OBJECT

public:
    explicit NoteRow(const Note& note, QWidget* parent = nullptr);
};

} // namespace lehr
