#pragma once

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QVBoxLayout;

namespace lehr {

/// The space between cards, and around them.
constexpr int cardGap = 10;

/// A titled panel: the building block of every page.
class Card : public QWidget {
    Q_OBJECT
public:
    explicit Card(const QString& title, QWidget* parent = nullptr);

    void setTitle(const QString& title);
    /// At the right of the title.
    void addToHeader(QWidget* widget);
    [[nodiscard]] QVBoxLayout* body() const { return m_body; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QVBoxLayout* m_body;
    QHBoxLayout* m_header;
    QLabel* m_heading;
};

} // namespace lehr
