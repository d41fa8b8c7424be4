#include "ui/compare/entries_panel.h"

#include "core/expr/presets.h"
#include "core/model/names.h"
#include "core/study/plan_study.h"
#include "ui/common/label.h"
#include "ui/common/link_button.h"
#include "ui/common/messages.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/compare/plots/entry_style.h"
#include "ui/document/wording.h"

#include <QBoxLayout>
#include <QInputDialog>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPainter>
#include <QStyledItemDelegate>

namespace lehr {
namespace {

/// A ticked row's number is its entry's.
class ChipDelegate : public QStyledItemDelegate {
public:
    ChipDelegate(const StudySession& session, QObject* parent)
        : QStyledItemDelegate(parent)
        , m_session(session)
    {
    }

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return {std::min(option.fontMetrics.horizontalAdvance(index.data().toString()) + 36, 225),
                option.fontMetrics.height() + 12};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Theme colours = theme();
        const bool isTicked = index.data(Qt::CheckStateRole).toBool();
        const int entry = index.row();
        const bool isLit = m_session.view().highlighted == entry
                           || option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_HasFocus);
        const QRectF box = option.rect.adjusted(0, 0, -4, -4);
        const QColor tint = isTicked ? entryColour(entry) : colours.muted;
        drawPanel(*painter, box, mix(colours.card, tint, (isTicked ? 0.1 : 0) + (isLit ? 0.12 : 0)),
                  mix(colours.card, tint,
                      isLit      ? 0.9
                      : isTicked ? 0.5
                                 : 0.25),
                  box.height() / 2);
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(isTicked ? colours.text : colours.muted);
        if (isTicked)
            drawMarker(*painter, {box.left() + 12, box.center().y()}, entry, 4.5);
        else
            painter->drawText(QRectF(box.left(), box.top() - 1, 24, box.height()), Qt::AlignCenter, "+");
        drawElided(*painter, box.adjusted(21, 0, -7, 0), Qt::AlignLeft, index.data().toString());
    }

private:
    const StudySession& m_session;
};

QStringList readyMadeEntries(Subject subject)
{
    if (subject == Subject::Topologies)
        return {"none", "4", "8", "16", "32", "64", "4,4", "8,8", "16,16", "32,32", "8,8,8", "16,16,16"};
    QStringList names;
    if (subject == Subject::Trainers)
        std::ranges::transform(enumNames<Trainer>, std::back_inserter(names), toQString);
    else
        std::ranges::transform(presets(), std::back_inserter(names), toQString, &Preset::name);
    return names;
}

} // namespace

EntriesPanel::EntriesPanel(Document& document, StudySession& session, QWidget* parent)
    : Card(tr("Entries"), parent)
    , m_document(document)
    , m_session(session)
    , m_chips(new QListWidget)
    , m_field(new QLineEdit)
    , m_message(new Label({}, Tone::Bad))
{
    createSubjectMenu();
    m_chips->setAccessibleName(tr("Entries and presets"));
    m_chips->setToolTip(tr("Click an entry, or press Space, to add it to the comparison or to remove it."));
    m_chips->setFrameShape(QFrame::NoFrame);
    m_chips->viewport()->setAutoFillBackground(false);
    m_chips->setFlow(QListView::LeftToRight);
    m_chips->setWrapping(true);
    m_chips->setResizeMode(QListView::Adjust);
    m_chips->setSelectionMode(QListView::NoSelection);
    m_chips->setFocusPolicy(Qt::TabFocus);
    m_chips->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_chips->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_chips->setItemDelegate(new ChipDelegate(session, this));
    m_chips->setMouseTracking(true);
    m_chips->installEventFilter(this);
    connect(m_chips, &QListView::clicked, this, [this](const QModelIndex& index) { toggle(index.row()); });
    connect(m_chips, &QListView::entered, this, [this](const QModelIndex& index) {
        m_session.highlight(index.row() < m_session.view().count() ? index.row() : -1);
    });
    connect(m_chips, &QListView::viewportEntered, this, [this] { m_session.highlight(-1); });
    connect(&session, &StudySession::highlightChanged, m_chips->viewport(), qOverload<>(&QWidget::update));

    m_field->setAccessibleName(tr("New entry"));
    m_field->setToolTip(tr("Type an entry and press Enter."));
    m_message->setObjectName("entryProblem");
    m_message->setWordWrap(true);
    m_message->hide();
    connect(m_field, &QLineEdit::textEdited, m_message, &QWidget::hide);
    connect(m_field, &QLineEdit::returnPressed, this, [this] {
        if (add(m_field->text()))
            m_field->clear();
    });

    auto* seven = new LinkButton(tr("Sample set: 7 activations"));
    seven->setToolTip(tr("Replaces the entries by seven activations that make a good first comparison."));
    connect(seven, &QPushButton::clicked, this, [this] {
        m_document.edit(tr("Choose the Sample Set"), [](Project& project) {
            project.study.subject = Subject::Activations;
            project.study.activations = originalActivations();
        });
    });
    auto* clear = new LinkButton(tr("Clear"), Tone::Muted);
    clear->setToolTip(tr("Removes all entries."));
    connect(clear, &QPushButton::clicked, this, [this] {
        m_document.edit(tr("Clear Entries"), [](Project& project) { project.study.entries().clear(); });
    });
    auto* links = new QHBoxLayout;
    links->addWidget(seven);
    links->addStretch();
    links->addWidget(clear);

    body()->addWidget(m_field);
    body()->addWidget(m_message);
    body()->addWidget(m_chips, 1);
    auto* search = new QPushButton(tr("Discover an Activation…"));
    search->setToolTip(plainToolTip(
        tr("Tries thousands of formulas on this table and network, and then compares the best with the presets.")));
    connect(search, &QPushButton::clicked, this, &EntriesPanel::askToDiscover);
    connect(&document, &Document::settingsChanged, search,
            [search, &document] { search->setVisible(document.project().study.subject == Subject::Activations); });
    body()->addWidget(search);
    body()->addLayout(links);
    connect(&document, &Document::settingsChanged, this, &EntriesPanel::showEntries);
    showEntries();
}

void EntriesPanel::createSubjectMenu()
{
    const QStringList names{tr("activations"), tr("network sizes"), tr("training methods")};
    auto* button = new LinkButton(names.first());
    button->setAccessibleName(tr("What is compared"));
    button->setToolTip(tr("Choose what to compare. All else stays as on the Training page."));
    button->setMenu(new QMenu(button));
    for (int index = 0; index < names.size(); ++index) {
        button->menu()->addAction(names[index], this, [this, index] {
            m_document.edit(tr("Set What Is Compared"), [&](Project& project) {
                project.study.subject = static_cast<Subject>(index);
                if (project.study.subject == Subject::Trainers)
                    project.study.steps.reset();
            });
        });
    }
    connect(&m_document, &Document::settingsChanged, button,
            [this, button, names] { button->setText(names[static_cast<int>(m_document.project().study.subject)]); });
    addToHeader(button);
}

void EntriesPanel::askToDiscover()
{
    if (!m_document.isReady())
        return showProblem(window(), tr("The search cannot start."), m_document.problem());
    auto* dialog = new QInputDialog(window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Discover an Activation"));
    dialog->setLabelText(tr("After the search, its three best formulas are compared with three presets.\n"
                            "They replace your entries and their ranking; Undo brings those back.\n"
                            "A small network lets the search try more formulas.\n\nSeconds to search for:"));
    dialog->setOkButtonText(tr("Search"));
    dialog->setIntRange(1, 86'400);
    dialog->setIntValue(60);
    connect(dialog, &QInputDialog::intValueSelected, this,
            [this](int seconds) { m_session.start(m_document.project().study, seconds); });
    dialog->open();
}

void EntriesPanel::showEntries()
{
    const StudySettings& settings = m_document.project().study;
    QStringList texts = toQStrings(settings.entries());
    const qsizetype ticked = texts.size();
    QStringList others = readyMadeEntries(settings.subject);
    for (const std::string& entry : settings.entries())
        others.removeAll(activationLabel(entry));
    texts += others;
    const int current = m_chips->currentRow();
    m_chips->clear();
    for (const QString& text : std::as_const(texts)) {
        auto* item = new QListWidgetItem(text, m_chips);
        item->setFlags(Qt::ItemIsEnabled);
        item->setCheckState(m_chips->count() <= ticked ? Qt::Checked : Qt::Unchecked);
    }
    m_chips->setCurrentRow(current);
    m_field->setPlaceholderText(
        QStringList{tr("Add: sin(k*x) for k in 1, 2, 4"), tr("Add: 10,20,10"), tr("Add: adam")}.at(
            static_cast<int>(settings.subject)));
}

void EntriesPanel::toggle(int row)
{
    if (m_chips->item(row)->checkState() == Qt::Unchecked) {
        add(m_chips->item(row)->text());
        return;
    }
    m_document.edit(tr("Remove Entry"),
                    [row](Project& project) { project.study.entries().erase(project.study.entries().begin() + row); });
}

bool EntriesPanel::add(const QString& text)
{
    try {
        m_document.edit(tr("Add Entry"), [&](Project& project) { addEntries(project.study, text.toStdString()); });
        m_message->hide();
        return true;
    } catch (const InputError& error) {
        m_message->setText(toQString(error.what()));
        m_message->show();
        return false;
    }
}

bool EntriesPanel::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Leave)
        m_session.highlight(-1);
    const bool isSpace = event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space;
    if (isSpace && m_chips->currentRow() >= 0)
        toggle(m_chips->currentRow());
    return isSpace;
}

} // namespace lehr
