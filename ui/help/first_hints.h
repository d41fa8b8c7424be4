#pragma once

#include <QList>
#include <QWidget>

class QPushButton;

namespace lehr {

class Label;

/// A bubble that points at a few parts of the window in turn. It blocks nothing, and deletes itself at the end.
class FirstHints : public QWidget {
    Q_OBJECT

public:
    struct Hint {
        QWidget* subject;
        Qt::Edge side; // Of the subject, on which the bubble lies: right or bottom.
        QString text;
    };

    FirstHints(QList<Hint> hints, QWidget* window);

    /// Whether they have ever been shown to this user.
    [[nodiscard]] static bool wereSeen();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void showHint(int index);
    void place();

    QList<Hint> m_hints;
    int m_index = 0;
    Label* m_text;
    Label* m_count;
    QPushButton* m_next;
};

} // namespace lehr
