#include "ui/results/search_form.h"

#include "core/model/model.h"
#include "core/optimise/wishes.h"
#include "ui/common/label.h"
#include "ui/common/text.h"
#include "ui/document/wording.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>

namespace lehr {

SearchForm::SearchForm(const Model& model, QWidget* parent)
    : QScrollArea(parent)
    , m_grid(new QGridLayout(new QWidget))
{
    constexpr std::size_t mostRows = 200;
    m_grid->setContentsMargins(0, 0, 4, 0);
    m_grid->setAlignment(Qt::AlignTop);
    addHeading(tr("What you want"));
    const std::vector<std::string> outputs = outputLabels(model.encoding);
    for (const std::string& name : std::span(outputs).first(std::min(outputs.size(), mostRows)))
        addOutput(name);
    addHeading(tr("Where to search"));
    for (std::size_t input = 0; input < std::min(model.encoding.inputs.size(), mostRows); ++input)
        addInput(model.encoding.inputs[input], model.domain && model.domain->inputs[input].isWhole);
    for (int column = 0; column < 3; ++column)
        m_grid->setColumnStretch(column, 1);
    setWidget(m_grid->parentWidget());
    widget()->setBackgroundRole(QPalette::Base);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

SearchRequest SearchForm::request() const
{
    SearchRequest request;
    for (const auto& read : m_readers)
        read(request);
    return request;
}

void SearchForm::addHeading(const QString& text)
{
    auto* heading = new Label(text, Tone::Muted);
    heading->setContentsMargins(0, m_readers.empty() ? 0 : 10, 0, 0);
    m_grid->addWidget(heading, m_grid->rowCount(), 0, 1, 4);
}

QLineEdit* SearchForm::addNumberField(const QString& name, const QString& toolTip, int row, int column)
{
    auto* field = new QLineEdit;
    field->setAccessibleName(name);
    field->setToolTip(plainToolTip(toolTip));
    m_grid->addWidget(field, row, column);
    return field;
}

void SearchForm::addOutput(const std::string& name)
{
    enum Choice { Anything, Lowest, Highest, Near, AtMost, AtLeast };
    const int row = m_grid->rowCount();
    auto* list = new QComboBox;
    list->addItems({tr("anything"), tr("lowest"), tr("highest"), tr("close to"), tr("at most"), tr("at least")});
    m_grid->addWidget(fieldLabel(toQString(name),
                                 tr("Lowest, highest and close to are goals; with two, Lehr plots the trade-off. At "
                                    "most and at least are requirements."),
                                 list),
                      row, 0);
    list->setAccessibleName(tr("Wish for %1").arg(toQString(name)));
    m_grid->addWidget(list, row, 1);
    QLineEdit* value = addNumberField(tr("Value for %1").arg(toQString(name)),
                                      tr("In the target's own units. A probability is from 0 to 1."), row, 2);
    value->hide();
    connect(list, &QComboBox::currentIndexChanged, value, [value](int choice) { value->setVisible(choice >= Near); });
    m_readers.emplace_back([=](SearchRequest& request) {
        const int choice = list->currentIndex();
        if (choice == Lowest || choice == Highest)
            (choice == Lowest ? request.minimised : request.maximised).push_back(name);
        else if (choice != Anything)
            (choice == Near ? request.aims : request.requirements)
                .push_back(name
                           + (choice == Near     ? "="
                              : choice == AtMost ? "<="
                                                 : ">=")
                           + value->text().toStdString());
    });
}

void SearchForm::addInput(const Feature& input, bool isWhole)
{
    const int row = m_grid->rowCount();
    const QString name = toQString(input.name);
    m_grid->addWidget(new Label(name), row, 0);
    if (input.isCategory()) {
        auto* list = new QComboBox;
        list->addItem(tr("any"));
        for (const std::string& level : input.levels)
            list->addItem(levelLabel(level));
        list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        list->setAccessibleName(tr("Category of %1").arg(name));
        list->setToolTip(tr("Let the search choose, or fix one category."));
        m_grid->addWidget(list, row, 1, 1, 2);
        m_readers.emplace_back([=](SearchRequest& request) {
            if (list->currentIndex() > 0)
                request.fixed.push_back(input.name + '=' + input.levels[list->currentIndex() - 1]);
        });
        return;
    }
    const QString toolTip =
        tr("Leave it empty for the range of the training rows. To fix the input, type the same value twice.");
    const std::array ends{addNumberField(tr("%1 from").arg(name), toolTip, row, 1),
                          addNumberField(tr("%1 to").arg(name), toolTip, row, 2)};
    ends[0]->setPlaceholderText(tr("from %1").arg(formatNumber(input.minimum)));
    ends[1]->setPlaceholderText(tr("to %1").arg(formatNumber(input.maximum)));
    auto* whole = new QCheckBox(tr("whole"));
    whole->setAccessibleName(tr("%1 is a whole number").arg(name));
    whole->setToolTip(tr("The table has only whole numbers here. Untick this to allow fractions."));
    whole->setChecked(true);
    m_grid->addWidget(whole, row, 3);
    whole->setVisible(isWhole);
    m_readers.emplace_back([=](SearchRequest& request) {
        const auto textOf = [](const QLineEdit* field, double otherwise) {
            return field->text().trimmed().isEmpty() ? QString::number(otherwise, 'g', 17) : field->text();
        };
        request.ranges.push_back(
            input.name + '=' + (textOf(ends[0], input.minimum) + ':' + textOf(ends[1], input.maximum)).toStdString());
        if (!whole->isChecked())
            request.fractional.push_back(input.name);
    });
}

} // namespace lehr
