#include "ui/panels/verdict_panel.h"

#include "core/data/text.h"
#include "core/model/headline.h"
#include "core/model/verdict.h"
#include "core/project/verbs.h"
#include "ui/common/advice.h"
#include "ui/common/label.h"
#include "ui/common/link_button.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/document/commands.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>

namespace lehr {
namespace {

constexpr qsizetype mostNotesInSight = 2;

void fillWithNotes(QVBoxLayout& layout, const QList<Note>& notes)
{
    while (const std::unique_ptr<QLayoutItem> item{layout.takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater(); // Its link may be the one that was clicked.
    }
    for (const Note& note : notes)
        layout.addWidget(new NoteRow(note));
}

/// "To use plain scales" gives "Use plain scales".
QString actionName(const Remedy& remedy)
{
    const QString name = toQString(remedy.purpose).mid(3);
    return name.left(1).toUpper() + name.mid(1);
}

} // namespace

VerdictPanel::VerdictPanel(Document& document, TrainingController& controller, QWidget* parent)
    : QWidget(parent)
    , m_document(document)
    , m_controller(controller)
    , m_result(new Label)
    , m_comparison(new Label({}, Tone::Muted))
    , m_allNotes(new LinkButton({}))
    , m_firstNotes(new QVBoxLayout)
{
    setAccessibleName(tr("Verdict"));
    m_result->setObjectName("headline");
    m_result->setFont(scaledFont(font(), 1.12, QFont::DemiBold));
    m_comparison->setObjectName("comparison");
    m_allNotes->setAccessibleName(tr("All notes"));
    m_allNotes->setToolTip(tr("Everything that Lehr decided about the data, and its warnings about the model."));
    m_allNotes->hide();
    connect(m_allNotes, &QPushButton::clicked, this, &VerdictPanel::openAllNotes);

    auto* second = new QHBoxLayout;
    second->addWidget(m_comparison, 1);
    second->addWidget(m_allNotes);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(13, 8, 13, 8);
    layout->setSpacing(2);
    layout->addWidget(m_result);
    layout->addLayout(second);
    layout->addLayout(m_firstNotes);

    connect(&document, &Document::settingsChanged, this, &VerdictPanel::showNotes);
    connect(&document, &Document::runsChanged, this, &VerdictPanel::showNotes);
    connect(&document, &Document::driftChanged, this, &VerdictPanel::showNotes);
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, [this](int index) {
        m_remedyStep = index == m_remedyStep ? index : -1;
        showNotes();
    });
    connect(&controller, &TrainingController::stateChanged, this, [this] {
        m_remedyStep = -1;
        showNotes();
    });
    connect(&document, &Document::replaced, this, [this] {
        m_result->setText(tr("Preparing the data…"));
        m_comparison->clear();
    });
}

void VerdictPanel::showScores(const Encoding& encoding, Loss loss, const Scores& network, const Baselines& baselines)
{
    if (network.training.rows > 0) {
        const Headline headline = headlineOf(network, baselines, encoding, loss);
        const QString result = toQString(headline.result);
        m_result->setText(m_controller.live() ? tr("So far, %1").arg(result.left(1).toLower() + result.mid(1))
                                              : result);
        m_comparison->setText(toQString(headline.comparison));
        return;
    }
    const QString task = tr("%1 from %2")
                             .arg(toQString(quotedList(featureNames(encoding.targets))),
                                  toQString(counted(encoding.inputs.size(), "input")));
    m_result->setText(
        (m_controller.live() ? tr("Learning to predict %1…") : tr("Press Train to learn to predict %1.")).arg(task));
    const QString rivals = toQString(baselinesInWords(baselines, encoding, loss));
    m_comparison->setText(rivals.isEmpty() ? rivals : tr("%1 The network should beat both.").arg(rivals));
}

void VerdictPanel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    drawPanel(painter, rect(), theme().card, theme().border, 7);
}

QList<Note> VerdictPanel::notes()
{
    QList<Note> list;
    QUndoStack& edits = m_document.undoStack();
    if (edits.index() == m_remedyStep) {
        list << Note{tr("You chose “%1”. Press Train to see the effect.").arg(edits.undoText()), Tone::Good, tr("Undo"),
                     tr("Take that change back."), [&edits] { edits.undo(); }};
    }
    if (const QString problem = m_document.problem(); !problem.isEmpty())
        list << Note{problem.simplified(), Tone::Bad};
    const qsizetype firstOnModel = list.size();
    const auto run = m_controller.live() ? nullptr : m_document.currentRun();
    for (const Warning& warning : run ? warningsOf(*run) : Warnings())
        list << noteOf(warning, Tone::Warm);

    const Project& project = m_document.project();
    if (const std::optional<Drift>& drift = m_document.drift(); run && drift) {
        list.insert(firstOnModel,
                    {toQString(drift->sentences), drift->isAlarming() ? Tone::Warm : Tone::Good, tr("Show the rows"),
                     tr("Plots each row's residual, with the new rows in their own colour."),
                     [this] { emit rowsRequested(); }});
    } else if (run && project.table && !run->rows.places.empty()
               && run->rows.places.size() != project.table->rowCount()) {
        list << Note{
            tr("The table has changed since this model was trained and scored. Press Train to use it as it is now."),
            Tone::Warm};
    }
    QList<Note> onData;
    for (const Warning& warning : m_document.dataset() ? m_document.dataset()->warnings : Warnings())
        onData << noteOf(warning, Tone::Text);
    if (m_document.dataset() && m_document.dataset()->split == SplitKind::Last && project.data.lags == 0) {
        onData.prepend(noteOf({"log",
                               "This table is a log. If what happened earlier matters, the model can look back at it.",
                               {},
                               Remedy{"To learn from earlier rows", "lags", "auto"}},
                              Tone::Text));
    }
    for (const auto& table : {project.table, project.testTable}) {
        for (const Warning& warning : table ? table->warnings : Warnings())
            onData << noteOf(warning, Tone::Text, table == project.table && table->link);
    }
    std::ranges::stable_partition(onData, [](const Note& note) { return !note.action.isEmpty(); });
    return list + onData;
}

Note VerdictPanel::noteOf(const Warning& warning, Tone tone, bool mayAct)
{
    const QString sentence = inWindowTerms(toQString(warning.sentence()));
    const Setting* const setting = warning.remedy && mayAct ? findSetting(warning.remedy->setting) : nullptr;
    if (!setting)
        return {sentence, tone};
    const Remedy remedy = *warning.remedy;
    if (*setting->member.part == typeid(ReadingOptions)) {
        return {sentence, tone, tr("Read it that way…"),
                tr("Shows the file with this change, before it is read again."), [this, remedy] {
                    RunSettings settings{.reading = m_document.source().reading};
                    applySettings(settings, givenSettings({{remedy.setting, remedy.value}}));
                    emit readingChosen(settings.reading);
                }};
    }
    Project changed = m_document.project();
    applyRemedy(changed, remedy);
    const QString name = haveSameSettings(changed, m_document.project()) ? QString() : actionName(remedy);
    return {inWindowTerms(toQString(warning.text)), tone, name,
            tr("Changes the setting “%1”. You can undo it.").arg(setting->label),
            [this, remedy, name] { apply(remedy, name); }};
}

void VerdictPanel::apply(const Remedy& remedy, const QString& name)
{
    m_document.edit(name, [&](Project& project) { applyRemedy(project, remedy); });
    m_remedyStep = m_document.undoStack().index();
    showNotes();
}

void VerdictPanel::showNotes()
{
    const QList<Note> all = notes();
    QStringList texts;
    for (const Note& note : all)
        texts << note.text + note.action;
    if (std::exchange(m_shownNotes, texts) == texts)
        return;
    fillWithNotes(*m_firstNotes, all.mid(0, mostNotesInSight));
    if (m_dialogNotes)
        fillWithNotes(*m_dialogNotes, all);
    m_allNotes->setText(tr("All %1 notes…").arg(all.size()));
    m_allNotes->setVisible(all.size() > mostNotesInSight);
}

void VerdictPanel::openAllNotes()
{
    auto* dialog = new QDialog(window());
    dialog->setWindowTitle(tr("Notes on the Data and the Model"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->resize(760, 380);
    auto* content = new QWidget;
    m_dialogNotes = new QVBoxLayout(content);
    m_dialogNotes->setSpacing(12);
    m_dialogNotes->setAlignment(Qt::AlignTop);
    fillWithNotes(*m_dialogNotes, notes());
    auto* scroller = new QScrollArea;
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidget(content);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::close);
    connect(this, &VerdictPanel::readingChosen, dialog, &QDialog::close);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(scroller, 1);
    layout->addWidget(buttons);
    dialog->open();
}

} // namespace lehr
