#include "ui/panels/devices_panel.h"

#include "core/compute/engine_factory.h"
#include "ui/common/label.h"
#include "ui/common/style.h"
#include "ui/common/text.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QProgressBar>
#include <QRegularExpression>
#include <QScrollArea>

#include <algorithm>

namespace lehr {
namespace {

bool isChosen(const DeviceInfo& device, const std::string& choice)
{
    try {
        return std::ranges::count(selectDevices(choice).devices, device.id, &DeviceInfo::id) > 0;
    } catch (const InputError&) { // A project from another computer; Train says what is missing.
        return false;
    }
}

/// PoCL puts its own words first, as in "pthread-skylake-avx512-AMD EPYC", and there is no room for them.
QString shortName(const DeviceInfo& device)
{
    static const QRegularExpression pocl("^(pthread|basic|cpu)(-[a-z0-9]+)*-(.+)");
    return toQString(device.name).replace(pocl, "\\3 (\\1)");
}

} // namespace

DevicesPanel::DevicesPanel(Document& document, TrainingController& controller, QWidget* parent)
    : Card(tr("Devices"), parent)
    , m_document(document)
    , m_controller(controller)
    , m_list(new QVBoxLayout)
    , m_advice(new Label(tr("Looking for devices…"), Tone::Muted))
{
    m_advice->setWordWrap(true);
    m_advice->setFont(scaledFont(font(), 0.92));
    m_list->setSpacing(2);
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->addLayout(m_list);
    column->addWidget(m_advice);
    column->addStretch();
    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    scroller->setWidgetResizable(true);
    scroller->setWidget(content);
    content->setBackgroundRole(QPalette::Base);
    body()->addWidget(scroller, 1);

    connect(&document, &Document::settingsChanged, this, &DevicesPanel::showTicks);
    connect(&controller, &TrainingController::shownRunChanged, this, &DevicesPanel::showShares);
    connect(&m_listing, &BackgroundTask::failed, m_advice, &Label::setText);
    m_listing.start(
        [](const std::stop_token&) {
            prepareGeneralPrograms(listDevices());
            return std::pair(listDevices(), deviceAdvice());
        },
        [this, scroller](const std::pair<std::vector<DeviceInfo>, std::string>& found) {
            for (const DeviceInfo& device : found.first)
                addRow(device);
            m_advice->setMessage(toQString(found.second), Tone::Warm);
            m_advice->setVisible(!found.second.empty());
            scroller->setMinimumHeight(found.second.empty() ? 0 : 7 * fontMetrics().height());
            showTicks();
        });
}

void DevicesPanel::addRow(const DeviceInfo& device)
{
    const Row row{
        device, new QCheckBox, new QProgressBar, new Label, new Label({}, Tone::Muted), new Label({}, Tone::Muted)};
    auto* name = new Label(shortName(device));
    name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    row.tick->setAccessibleName(name->text());
    row.tick->setToolTip(plainToolTip(joinDetails(
        {toQString(device.name), toQString(device.driver), tr("%1 compute units").arg(device.computeUnits)})));
    row.tick->setFixedSize(18, fontMetrics().height() + 8);
    row.bar->setAccessibleName(tr("Share of %1").arg(name->text()));
    row.bar->setRange(0, 1000);
    row.bar->setTextVisible(false);
    row.bar->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    row.bar->setFixedHeight(12);
    row.share->setToolTip(tr("Its share of the work done so far."));
    row.rate->setToolTip(tr("Passes of one network over one row, each second."));
    row.rate->setFont(m_advice->font());
    row.share->setFixedWidth(fontMetrics().horizontalAdvance("100%") + 2);
    row.rate->setFixedWidth(row.rate->fontMetrics().horizontalAdvance("000 M/s") + 2);
    for (Label* number : {row.share, row.rate})
        number->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    row.note->setFont(scaledFont(font(), 0.88));
    row.note->setWordWrap(true);
    row.note->setContentsMargins(23, 0, 0, 0);
    setSeries(row.tick, static_cast<int>(m_rows.size()));
    setSeries(row.bar, static_cast<int>(m_rows.size()));
    connect(row.tick, &QCheckBox::clicked, this, &DevicesPanel::applyTicks);

    auto* line = new QHBoxLayout;
    line->setSpacing(5);
    line->addWidget(row.tick);
    line->addWidget(name, 5);
    line->addWidget(row.bar, 2);
    line->addWidget(row.share);
    line->addWidget(row.rate);
    m_list->addLayout(line);
    m_list->addWidget(row.note);
    m_rows.push_back(row);
    m_rows.back().wasChosen = isChosen(device, m_document.project().options.devices);
}

void DevicesPanel::showTicks()
{
    for (Row& row : m_rows) {
        const bool chosen = isChosen(row.device, m_document.project().options.devices);
        row.tick->setChecked(chosen);
        if (std::exchange(row.wasChosen, chosen) != chosen)
            m_controller.setDeviceEnabled(row.device.id, chosen);
    }
    showShares();
}

void DevicesPanel::applyTicks()
{
    QStringList ids;
    for (const Row& row : m_rows) {
        if (row.tick->isChecked())
            ids << toQString(row.device.id);
    }
    if (!ids.isEmpty()) { // The last tick stays.
        const std::string choice = ids.size() == std::ssize(m_rows) ? "all" : ids.join(',').toStdString();
        m_document.edit(tr("Choose Devices"), [&](Project& project) { project.options.devices = choice; });
    }
    showTicks();
}

void DevicesPanel::showShares()
{
    const LiveRun* live = m_controller.live();
    const auto run = m_document.currentRun();
    const std::vector<DeviceShare> none;
    const std::vector<DeviceShare>& shares = live ? live->progress.devices : run ? run->summary.devices : none;
    for (const Row& row : m_rows) {
        // By name too, since a saved run may come from another computer.
        const auto found = std::ranges::find_if(shares, [&](const DeviceShare& share) {
            return share.id == row.device.id && share.name == row.device.name;
        });
        const bool tookPart = found != shares.end();
        const bool isLate = live && !shares.empty() && row.tick->isChecked();
        const DeviceShare share = tookPart ? *found : DeviceShare{.share = notMeasured};
        row.bar->setValue(tookPart ? qRound(1000 * share.share) : 0);
        row.share->setText(formatPercent(share.share));
        row.rate->setText(share.evaluationsPerSecond > 0 ? tr("%1/s").arg(formatMetric(share.evaluationsPerSecond))
                                                         : QString());
        row.note->setText(!tookPart && isLate ? tr("Not part of this run.") : toQString(share.note));
        row.note->setVisible(!row.note->text().isEmpty());
    }
}

} // namespace lehr
