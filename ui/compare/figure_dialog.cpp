#include "ui/compare/figure_dialog.h"

#include "ui/charts/chart_export.h"
#include "ui/common/card.h"
#include "ui/common/label.h"
#include "ui/common/style.h"
#include "ui/help/manual_window.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>
#include <QScreen>
#include <QSpinBox>

namespace lehr {
namespace {

constexpr int pageWidthMillimetres = 170;

template <typename Field>
Field* addFigureField(QFormLayout& form, const QString& name, const QString& toolTip)
{
    auto* field = new Field;
    form.addRow(fieldLabel(name, toolTip, field), field);
    return field;
}

} // namespace

FigureDialog::FigureDialog(StudyView view, const std::vector<StudyPlot>& plots, QWidget* parent)
    : QDialog(parent)
    , m_view(std::move(view))
    , m_sheet{.plots = {plots.front()}, .millimetres = {pageWidthMillimetres, pageWidthMillimetres}, .fontPoints = 8}
    , m_preview(new QLabel)
{
    setWindowTitle(tr("Save a Figure"));
    setHelpTopic(this, "compare.md#figures-and-tables");
    setAttribute(Qt::WA_DeleteOnClose);
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    auto* card = new Card(tr("Figure"));
    card->setFixedWidth(19 * fontMetrics().height());
    auto* form = new QFormLayout;
    addChartsAndSize(*form, plots);
    addStyle(*form);
    card->body()->addLayout(form);
    card->body()->addWidget(createEntryList(), 1);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    setPrimary(buttons->addButton(tr("Save File…"), QDialogButtonBox::AcceptRole));
    connect(buttons, &QDialogButtonBox::accepted, this, &FigureDialog::save);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* grid = new QGridLayout(this);
    grid->addWidget(card, 0, 0);
    grid->addWidget(m_preview, 0, 1);
    grid->addWidget(buttons, 1, 0, 1, 2);
    resize(QSize(1080, 780).boundedTo(screen()->availableSize() - QSize(40, 60)));
}

void FigureDialog::resizeEvent(QResizeEvent* event)
{
    QDialog::resizeEvent(event);
    showPreview();
}

void FigureDialog::addChartsAndSize(QFormLayout& form, const std::vector<StudyPlot>& plots)
{
    auto* charts = addFigureField<QComboBox>(form, tr("Charts"), tr("What the figure shows."));
    auto* across =
        addFigureField<QSpinBox>(form, tr("Width"), tr("The width on paper. A journal's column is about 85 mm."));
    auto* down = addFigureField<QSpinBox>(form, tr("Height"), tr("The height on paper."));
    for (QSpinBox* length : {across, down}) {
        length->setRange(40, 1000);
        length->setSuffix(tr(" mm"));
        length->setValue(pageWidthMillimetres);
        connect(length, &QSpinBox::valueChanged, this, [this, across, down] {
            m_sheet.millimetres = QSizeF(across->value(), down->value());
            showPreview();
        });
    }
    connect(charts, &QComboBox::currentIndexChanged, this, [this, plots, down](int index) {
        const bool isAll = plots.size() > 1 && index == 0;
        m_sheet.plots =
            isAll ? std::vector(plots.begin(), plots.begin() + 5) : std::vector{plots[std::max(index - 1, 0)]};
        down->setValue(isAll ? 200 : 90);
        showPreview();
    });
    if (plots.size() > 1)
        charts->addItem(tr("All, with the ranking"));
    for (const StudyPlot plot : plots)
        charts->addItem(titleOf(plot));
}

void FigureDialog::addStyle(QFormLayout& form)
{
    auto* lettering = addFigureField<QSpinBox>(form, tr("Font size"), tr("The size of the text on paper."));
    lettering->setRange(4, 40);
    lettering->setSuffix(tr(" pt"));
    lettering->setValue(qRound(m_sheet.fontPoints));
    connect(lettering, &QSpinBox::valueChanged, this, [this](int points) {
        m_sheet.fontPoints = points;
        showPreview();
    });
    connect(addFigureField<QLineEdit>(form, tr("Title"), tr("A heading above the figure. It may be empty.")),
            &QLineEdit::textChanged, this, [this](const QString& text) {
                m_sheet.title = text;
                showPreview();
            });
    connect(addFigureField<QCheckBox>(form, tr("Greyscale"),
                                      tr("Tells entries apart by dashes and markers, for print without colour.")),
            &QCheckBox::toggled, this, [this](bool isOn) {
                m_sheet.isGrey = isOn;
                showPreview();
            });
}

QWidget* FigureDialog::createEntryList()
{
    auto* list = new QListWidget;
    list->setAccessibleName(tr("Entries in the figure"));
    list->setToolTip(tr("Untick an entry to leave it out of the figure."));
    list->setFrameShape(QFrame::NoFrame);
    for (int entry = 0; entry < m_view.count(); ++entry)
        (new QListWidgetItem(m_view.nameOf(entry), list))->setCheckState(Qt::Checked);
    connect(list, &QListWidget::itemChanged, this, [this, list] {
        m_sheet.entries.clear();
        for (int row = 0; row < list->count(); ++row) {
            if (list->item(row)->checkState() == Qt::Checked)
                m_sheet.entries << list->item(row)->text();
        }
        showPreview();
    });
    return list;
}

void FigureDialog::showPreview()
{
    const QSize paper = m_sheet.size(m_view);
    const double scale = std::min(1.0 * m_preview->width() / paper.width(), 1.0 * m_preview->height() / paper.height());
    QPixmap picture(paper * scale * devicePixelRatioF());
    if (picture.isNull())
        return;
    picture.setDevicePixelRatio(devicePixelRatioF());
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(scale, scale);
    m_sheet.paint(painter, m_view);
    painter.end();
    m_preview->setPixmap(picture);
}

void FigureDialog::save()
{
    exportChart(this, tr("comparison"), m_sheet.size(m_view),
                [this](QPainter& painter, const QSize&) { m_sheet.paint(painter, m_view); });
}

} // namespace lehr
