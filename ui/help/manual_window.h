#pragma once

#include <QDialog>
#include <QUrl>

class QLineEdit;
class QListWidget;
class QPushButton;
class QTextBrowser;

namespace lehr {

/// The manual, which is compiled into the program. A topic is a page and perhaps a heading: "guide.md#data".
class ManualWindow : public QDialog {
    Q_OBJECT

public:
    /// Opens that window's one manual, or brings it to the front.
    static void showTopic(QWidget* window, const QString& topic);
    /// For whichever panel of the window has the focus, or else for `fallback`.
    static void showForFocus(QWidget* window, const QWidget* fallback);

    [[nodiscard]] QString topic() const { return m_trail.last().toString(); }
    /// False if there is no such page, or no such heading on it.
    bool turnTo(const QUrl& topic);

private:
    explicit ManualWindow(QWidget* parent);
    void follow(const QUrl& link);
    void findNext();

    QListWidget* m_pages;
    QTextBrowser* m_text;
    QLineEdit* m_search;
    QPushButton* m_back;
    QList<QUrl> m_trail;
};

/// The topic that F1 opens while the focus is in this panel, page or dialog.
void setHelpTopic(QWidget* widget, const QString& topic);

} // namespace lehr
