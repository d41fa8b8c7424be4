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
    static const QRegularExpression pocl("^(pthread|basic|cpu)(-[a-z0-9]+)*-");
    const QString name = toQString(device.name).remove(pocl);
    return device.kind == DeviceKind::Host  ? DevicesPanel::tr("Processor")
           : device.kind == DeviceKind::Cpu ? DevicesPanel::tr("Processor: %1").arg(name)
           : device.kind == DeviceKind::Gpu ? DevicesPanel::tr("Graphics card: %1").arg(name)
                                            : name;
}

/// By name too, since a saved run may come from another computer. Null if it took no part.
const DeviceShare* shareOf(const DeviceInfo& device, const std::vector<DeviceShare>& shares)
{
    const auto found = std::ranges::find_if(
        shares, [&](const DeviceShare& share) { return share.id == device.id && share.name == device.name; });
    return found == shares.end() ? nullptr : &*found;
}

QString rowsPerSecond(double rate)
{
    return rate >= 1e9   ? DevicesPanel::tr("%1 billion rows a second").arg(formatNumber(rate / 1e9, 2))
           : rate >= 1e6 ? DevicesPanel::tr("%1 million rows a second").arg(formatNumber(rate / 1e6, 2))
                         : DevicesPanel::tr("%1 rows a second").arg(formatCount(static_cast<std::size_t>(rate)));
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
    const auto processor =
        std::ranges::find(m_rows, DeviceKind::Cpu, [](const Row& row) { return row.ways.front().kind; });
    if (device.kind == DeviceKind::Host && processor != m_rows.end()) {
        processor->ways.push_back(device);
        return;
    }
    const Row row{{device}, new QCheckBox, new QProgressBar, new Label, new Label({}, Tone::Muted)};
    auto* name = new Label(shortName(device));
    name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    row.tick->setAccessibleName(name->text());
    row.tick->setToolTip(plainToolTip(tr("Tick it to train on it, also during a run.") + '\n'
                                      + joinDetails({toQString(device.name), toQString(device.driver),
                                                     tr("%1 compute units").arg(device.computeUnits)})));
    row.tick->setFixedSize(18, fontMetrics().height() + 8);
    row.bar->setAccessibleName(tr("Share of %1").arg(name->text()));
    row.bar->setRange(0, 1000);
    row.bar->setTextVisible(false);
    row.bar->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    row.bar->setFixedHeight(12);
    row.share->setToolTip(tr("Its share of the work done so far."));
    row.bar->setToolTip(row.share->toolTip());
    row.share->setFixedWidth(fontMetrics().horizontalAdvance("100%") + 2);
    row.share->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    row.note->setToolTip(
        plainToolTip(tr("A row counts once for each network that it passes through. OpenCL is the driver through which "
                        "Lehr uses graphics cards and all of a processor's cores.")));
    row.note->setObjectName("deviceNote");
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

    m_list->addLayout(line);
    m_list->addWidget(row.note);
    m_rows.push_back(row);
}

void DevicesPanel::showTicks()
{
    for (Row& row : m_rows) {
        std::vector<bool> areChosen;
        for (std::size_t way = 0; way < row.ways.size(); ++way) {
            areChosen.push_back(isChosen(row.ways[way], m_document.project().options.devices));
            if (!row.wereChosen.empty() && row.wereChosen[way] != areChosen[way])
                m_controller.setDeviceEnabled(row.ways[way].id, areChosen[way]);
        }
        row.tick->setChecked(std::count(areChosen.begin(), areChosen.end(), true) > 0);
        row.wereChosen = std::move(areChosen);
    }
    showShares();
}

void DevicesPanel::applyTicks()
{
    QStringList ids;
    for (const Row& row : m_rows) {
        if (row.tick->isChecked())
            ids << toQString(row.ways.front().id);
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
        double part = notMeasured;
        for (const DeviceInfo& way : row.ways) {
            if (const DeviceShare* share = shareOf(way, shares))
                part = std::fmax(part, 0) + share->share;
        }
        row.bar->setValue(qRound(1000 * std::fmax(part, 0)));
        row.share->setText(formatPercent(part));
        row.note->setText(describe(row, shares));
    }
}

QString DevicesPanel::describe(const Row& row, const std::vector<DeviceShare>& shares) const
{
    const bool isLive = m_controller.live() != nullptr;
    const auto wayName = [](const DeviceInfo& way) {
        return way.kind == DeviceKind::Host ? tr("without OpenCL") : tr("through OpenCL");
    };
    const DeviceShare* const main = shareOf(row.ways.front(), shares);
    for (const DeviceInfo& way : row.ways) {
        const DeviceShare* const share = shareOf(way, shares);
        if (!share || share->evaluationsPerSecond <= 0 || !share->note.empty())
            continue;
        const QString text = (isLive ? tr("Training %1, at %2.") : tr("Trained %1, at %2."))
                                 .arg(wayName(way), rowsPerSecond(share->evaluationsPerSecond));
        return main && main != share && !main->note.empty() ? tr("%1 OpenCL: %2.").arg(text, toQString(main->note))
                                                            : text;
    }
    if (!row.tick->isChecked())
        return tr("Not used, since it is not ticked.");
    if (main && !main->note.empty())
        return toQString(main->note) + '.';
    return isLive && !shares.empty() && !main
               ? tr("It will join the next run.")
               : tr("Ready to train %1.").arg(wayName(row.ways[row.wereChosen.front() ? 0 : row.ways.size() - 1]));
}

} // namespace lehr
