#include "ui/help/manual_window.h"

#include "ui/common/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDesktopServices>
#include <QFile>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QRegularExpression>
#include <QScreen>
#include <QScrollBar>
#include <QShortcut>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace lehr {
namespace {

constexpr const char* helpTopicProperty = "helpTopic";
constexpr int manualPictureWidth = 680;
constexpr std::array manualPages{"guide.md",
                                 "glossary.md",
                                 "tables.md",
                                 "expressions.md",
                                 "methods.md",
                                 "backpropagation.md",
                                 "compare.md",
                                 "after-the-fit.md",
                                 "uncertainty.md",
                                 "optimising.md",
                                 "logs.md",
                                 "exports.md",
                                 "microcontrollers.md",
                                 "command-line.md",
                                 "python.md",
                                 "library.md",
                                 "file-format.md",
                                 "performance.md",
                                 "limits.md",
                                 "architecture.md"};

QString manualText(const QString& page)
{
    QFile file(":/manual/" + page);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

/// As GitHub names a heading in a link.
QString anchorOf(const QString& heading)
{
    return heading.toLower().remove(QRegularExpression(R"([^\w\- ])")).replace(' ', '-');
}

/// Qt's reader leaves Markdown cramped, with pictures at their full size and headings that no link can reach.
void polishManual(QTextDocument& document)
{
    document.setDocumentMargin(18);
    QTextCursor batch(&document);
    batch.beginEditBlock();
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextCursor cursor(block);
        QTextBlockFormat spacing = block.blockFormat();
        if (spacing.headingLevel() > 0) {
            spacing.setTopMargin(18);
            spacing.setBottomMargin(6);
            QTextCharFormat anchor;
            anchor.setAnchor(true);
            anchor.setAnchorNames({anchorOf(block.text())});
            cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
            cursor.mergeCharFormat(anchor);
        } else if (spacing.hasProperty(QTextFormat::BlockCodeFence)) {
            spacing.setBackground(faded(theme().track, 0.6));
            spacing.setNonBreakableLines(false);
        }
        cursor.setBlockFormat(spacing);
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            QTextCharFormat format = range.format;
            if (format.isImageFormat())
                format.setProperty(QTextFormat::ImageWidth, manualPictureWidth);
            if (format.fontFixedPitch() || format.hasProperty(QTextFormat::FontFamilies))
                format.setFont(codeFont(document.defaultFont(), 0.92));
            if (!format.anchorHref().isEmpty())
                format.setForeground(theme().accent);
            cursor.setPosition(block.position() + range.start);
            cursor.setPosition(cursor.position() + range.length, QTextCursor::KeepAnchor);
            cursor.setCharFormat(format);
        }
    }
    for (QTextCursor bar = document.find("\\|"); !bar.isNull(); bar = document.find("\\|", bar))
        bar.insertText("|"); // Escaped, in a table.
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorder(1);
            format.setCellSpacing(0);
            format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            format.setBorderBrush(theme().border);
            format.setCellPadding(5);
            format.setTopMargin(8);
            format.setBottomMargin(8);
            table->setFormat(format);
        }
    }
    batch.endEditBlock();
}

} // namespace

void ManualWindow::showTopic(QWidget* window, const QString& topic)
{
    auto* manual = window->findChild<ManualWindow*>({}, Qt::FindDirectChildrenOnly);
    if (!manual)
        manual = new ManualWindow(window);
    manual->show();
    manual->turnTo(QUrl(topic));
    manual->raise();
    manual->activateWindow();
}

void ManualWindow::showForFocus(QWidget* window, const QWidget* fallback)
{
    const QWidget* widget = window->focusWidget();
    while (widget && !(widget->isVisible() && widget->property(helpTopicProperty).isValid()))
        widget = widget->parentWidget();
    showTopic(window, (widget ? widget : fallback)->property(helpTopicProperty).toString());
}

ManualWindow::ManualWindow(QWidget* parent)
    : QDialog(parent)
    , m_pages(new QListWidget)
    , m_text(new QTextBrowser)
    , m_search(new QLineEdit)
    , m_back(new QPushButton(tr("Back")))
{
    setWindowTitle(tr("Manual"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(QSize(1000, 760).boundedTo(screen()->availableSize() - QSize(40, 60)));
    for (const char* page : manualPages)
        m_pages->addItem(manualText(page).section('\n', 0, 0).mid(2));
    m_pages->setAccessibleName(tr("Pages of the manual"));
    m_pages->setToolTip(tr("Choose a page of the manual."));
    m_pages->setFixedWidth(14 * fontMetrics().height());
    m_pages->setWordWrap(true);
    m_pages->setSpacing(2);
    m_text->setAccessibleName(tr("Text of the manual"));
    m_text->setOpenLinks(false);
    m_text->setSearchPaths({":/manual"});
    m_search->setAccessibleName(tr("Search the manual"));
    m_search->setPlaceholderText(m_search->accessibleName());
    m_search->setToolTip(tr("Press Enter for the next place where these words occur."));
    m_back->setToolTip(tr("Return to the page that you came from."));
    m_back->setAutoDefault(false);

    connect(m_pages, &QListWidget::currentRowChanged, this, [this](int row) { turnTo(QUrl(manualPages.at(row))); });
    connect(m_text, &QTextBrowser::anchorClicked, this, &ManualWindow::follow);
    connect(m_search, &QLineEdit::returnPressed, this, &ManualWindow::findNext);
    connect(m_back, &QPushButton::clicked, this, [this] {
        m_trail.removeLast();
        turnTo(m_trail.takeLast());
    });
    addAction({}, QKeySequence::Find, m_search, qOverload<>(&QWidget::setFocus));

    auto* side = new QVBoxLayout;
    side->addWidget(m_search);
    side->addWidget(m_pages, 1);
    side->addWidget(m_back);
    auto* layout = new QHBoxLayout(this);
    layout->addLayout(side);
    layout->addWidget(m_text, 1);
    m_text->setFocus();
}

bool ManualWindow::turnTo(const QUrl& topic)
{
    const auto page = std::ranges::find(manualPages, topic.path(), [](const char* name) { return QString(name); });
    if (page == manualPages.end())
        return false;
    const QSignalBlocker quiet(m_pages);
    m_pages->setCurrentRow(static_cast<int>(page - manualPages.begin()));
    m_trail << topic;
    m_back->setEnabled(m_trail.size() > 1);
    m_text->document()->setLayoutEnabled(false); // Otherwise Qt lays a table out again for each of its cells.
    m_text->setMarkdown(manualText(*page));
    polishManual(*m_text->document());
    m_text->document()->setLayoutEnabled(true);
    m_text->scrollToAnchor(topic.fragment());
    bool hasHeading = !topic.hasFragment();
    for (QTextBlock block = m_text->document()->begin(); block.isValid(); block = block.next())
        hasHeading |= block.blockFormat().headingLevel() > 0 && anchorOf(block.text()) == topic.fragment();
    return hasHeading;
}

void ManualWindow::follow(const QUrl& link)
{
    if (link.isRelative())
        turnTo(link.path().isEmpty() ? QUrl(m_trail.last().path() + link.toString()) : link);
    else
        QDesktopServices::openUrl(link);
}

void ManualWindow::findNext()
{
    const QString words = m_search->text().trimmed();
    for (std::size_t step = 1; !words.isEmpty() && step <= manualPages.size() && !m_text->find(words); ++step) {
        const char* const page = manualPages.at((m_pages->currentRow() + step) % manualPages.size());
        if (manualText(page).contains(words, Qt::CaseInsensitive) && turnTo(QUrl(page)) && m_text->find(words))
            return;
    }
}

void setHelpTopic(QWidget* widget, const QString& topic)
{
    widget->setProperty(helpTopicProperty, topic);
    if (qobject_cast<QDialog*>(widget))
        new QShortcut(QKeySequence::HelpContents, widget, widget,
                      [widget] { ManualWindow::showForFocus(widget, widget); });
}

} // namespace lehr
