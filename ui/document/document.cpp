#include "ui/document/document.h"

#include "core/data/exclusions.h"
#include "core/io/file_saving.h"
#include "core/project/verbs.h"
#include "core/settings/setting_checks.h"
#include "core/study/run_study.h"
#include "ui/common/advice.h"
#include "ui/common/text.h"
#include "ui/document/commands.h"

#include <QFileInfo>

namespace lehr {

Document::Document(QObject* parent)
    : QObject(parent)
{
    connect(&m_preparation, &BackgroundTask::failed, this, [this](const QString& message) {
        m_dataProblem = inWindowTerms(message);
        emit settingsChanged();
    });
    connect(this, &Document::runsChanged, this, &Document::checkDrift);
    connect(&m_selection, &SelectedRows::exclusionRequested, this, [this] { setSelectionExcluded(true); });
}

void Document::replace(Project project, const QString& filePath, TableSource source)
{
    m_rescoring.cancel();
    m_saved = m_project = std::move(project);
    m_filePath = filePath;
    m_ownFile = {toPath(filePath), Destination::Relation::Edited};
    m_source = std::move(source);
    startAfresh();
}

Warnings Document::reload(std::shared_ptr<const Table> table, DataOptions data, TableSource source)
{
    Warnings warnings = replaceTable(m_project, std::move(table));
    data.excludedRows = m_project.data.excludedRows;
    m_project.data = std::move(data);
    m_source = std::move(source);
    startAfresh();
    return warnings;
}

void Document::startAfresh()
{
    m_dataset = nullptr;
    m_undoStack.clear();
    m_selection.select({});
    prepareDataset();
    emit replaced();
    emit datasetChanged();
    emit settingsChanged();
    emit runsChanged();
}

QString Document::displayName() const
{
    if (!m_filePath.isEmpty())
        return QFileInfo(m_filePath).fileName();
    return m_project.table ? toQString(m_project.table->name) : tr("Untitled");
}

FileAccess Document::accessOfRows() const
{
    FileAccess access;
    for (const auto& table : {m_project.table, m_project.testTable})
        access = table ? narrowerAccess(access, table->access) : access;
    return access;
}

bool Document::isModified() const
{
    return !haveSameSettings(m_project, m_saved) || m_project.runs != m_saved.runs
           || m_project.currentRun != m_saved.currentRun || m_project.table != m_saved.table
           || m_project.comparison != m_saved.comparison || m_project.sizeSearch != m_saved.sizeSearch;
}

void Document::markSaved(const Project& written, const QString& filePath)
{
    m_saved = written;
    m_filePath = filePath;
    m_ownFile = {toPath(filePath), Destination::Relation::Edited};
    emit saved();
}

void Document::markUnsaved()
{
    m_saved = {};
    emit settingsChanged();
}

void Document::edit(const QString& name, const std::function<void(Project&)>& change, Step step)
{
    Project after = m_project;
    change(after);
    if (!haveSameSettings(after, m_project))
        m_undoStack.push(new EditSettings(*this, name, std::move(after), step == Step::Gesture ? m_gesture : -1));
}

void Document::setSelectionExcluded(bool isExcluded)
{
    edit(isExcluded ? tr("Exclude Rows") : tr("Include Rows"), [&](Project& project) {
        try {
            setExcluded(project.data, *project.table, m_selection.rows(), isExcluded);
        } catch (const InputError&) {
            return; // The list was mistyped, and problem() says so.
        }
    });
}

std::shared_ptr<const Run> Document::currentRun() const
{
    return m_project.current();
}

void Document::setCurrentRun(int index)
{
    if (std::exchange(m_project.currentRun, index) != index)
        emit runsChanged();
}

void Document::addRun(Run run)
{
    lehr::addRun(m_project, std::move(run));
    emit runsChanged();
}

void Document::removeRun(int index)
{
    m_undoStack.push(new ChangeRun(*this, tr("Delete Run"), index, nullptr));
}

void Document::renameRun(int index, const QString& name)
{
    auto renamed = std::make_shared<Run>(*m_project.runs.at(index));
    if (std::exchange(renamed->name, name.toStdString()) != name.toStdString())
        m_undoStack.push(new ChangeRun(*this, tr("Rename Run"), index, std::move(renamed)));
}

void Document::amendRun(const QString& name, std::shared_ptr<const Run> amended)
{
    if (const int index = indexOfRun(m_project, amended->number); index >= 0)
        m_undoStack.push(new ChangeRun(*this, name, index, std::move(amended)));
}

void Document::restoreSettings(const Run& run)
{
    edit(tr("Restore Settings"), [&](Project& project) { useSettings(project, settingsOf(run)); });
}

void Document::setStudy(std::shared_ptr<const Study> Project::* slot, std::shared_ptr<const Study> study)
{
    m_project.*slot = std::move(study);
    emit studyChanged();
}

void Document::keepComparison()
{
    if (m_project.comparison)
        m_undoStack.push(new KeepComparison(*this));
}

void Document::adopt(const StudyEntry& entry)
{
    Project after = m_project;
    adoptEntry(after, entry);
    m_project.runs = after.runs;
    m_project.currentRun = after.currentRun;
    m_project.lastRunNumber = after.lastRunNumber;
    edit(tr("Use Entry"), [&](Project& project) { project = after; });
    emit runsChanged();
}

DatasetSource Document::datasetFor(const Run& run) const
{
    const std::shared_ptr<const Table>& heldOutTable = m_project.testTable ? m_project.testTable : m_project.table;
    if (m_dataset && run.rows == m_datasetRows && run.model.encoding == m_dataset->encoding
        && m_dataset->heldOutTable == heldOutTable)
        return [dataset = m_dataset] { return dataset; };
    return [rows = run.rows, encoding = run.model.encoding, table = m_project.table, testTable = m_project.testTable] {
        return std::make_shared<const Dataset>(restoreDataset(rows, encoding, table, testTable));
    };
}

QString Document::problem() const
{
    if (!m_project.table)
        return tr("This project was saved without its data. To train, choose File ▸ Reload the Table.");
    if (!m_dataProblem.isEmpty())
        return m_dataProblem;
    try {
        validate(m_project.options);
        if (m_dataset && !isPreparing())
            std::ignore = makeTopology(m_project.design, *m_dataset);
    } catch (const InputError& error) {
        return toQString(error.what());
    }
    return {};
}

const Model* Document::automaticModel() const
{
    const bool suits = m_shownModel && m_shownModel->isRaced()
                       && (!m_dataset || m_dataset->encoding.hasSameNeurons(m_shownModel->encoding));
    return suits && isAutomatic(m_project.design, m_project.options) ? m_shownModel.get() : nullptr;
}

NetworkDesign Document::explicitDesign() const
{
    NetworkDesign design = m_project.design;
    if (const Model* model = automaticModel()) {
        design.hidden = model->lead().topology.hiddenWidths();
        if (design.activations.empty())
            design.activations = {model->lead().topology.layers.front().activation.text()};
    }
    if (!design.hidden && m_dataset)
        design.hidden = suggestHiddenLayers(*m_dataset);
    if (!design.hidden) {
        design.hidden.emplace();
        const auto run = currentRun();
        for (std::size_t layer = 0; run && layer + 1 < run->model.lead().topology.layers.size(); ++layer)
            design.hidden->push_back(run->model.lead().topology.layers[layer].width);
    }
    const std::string filler = design.activations.empty() ? defaultActivation : design.activations.back();
    design.activations.resize(design.hidden->size(), filler);
    return design;
}

void Document::applySettings(const Project& settings)
{
    EncodingRules rules = encodingRules(m_project);
    if (rules.isAutomatic && m_dataset && !isPreparing() && !m_dataset->encoding.needsAutomatic())
        rules.isAutomatic =
            encodingRules(settings).isAutomatic; // The first edit of the drawing need not wait for rows.
    const bool sameRows = settings.data == m_project.data && encodingRules(settings) == rules
                          && settings.testTable == m_project.testTable;
    const bool hasOtherUnits = settings.data.units != m_project.data.units;
    useSettings(m_project, settingsOf(settings));
    m_project.scenarios = settings.scenarios;
    if (std::exchange(m_project.testTable, settings.testTable) != settings.testTable)
        rescoreRuns();
    m_project.study = settings.study;
    m_project.studyTables = settings.studyTables;
    if (!sameRows)
        prepareDataset();
    if (hasOtherUnits) {
        relabelRuns(m_project);
        emit runsChanged();
    }
    emit settingsChanged();
}

void Document::rescoreRuns()
{
    m_rescoring.start(
        [project = m_project](const std::stop_token&) {
            Project rescored = project;
            useTestTable(rescored, project.testTable);
            return rescored.runs;
        },
        [this](const std::vector<std::shared_ptr<const Run>>& runs) {
            for (const auto& rescored : runs) { // A run may have been renamed or deleted meanwhile.
                if (const int index = indexOfRun(m_project, rescored->number); index >= 0) {
                    auto run = std::make_shared<Run>(*m_project.runs[index]);
                    run->summary = rescored->summary;
                    m_project.runs[index] = std::move(run);
                }
            }
            emit runsChanged();
        });
}

void Document::checkDrift()
{
    m_drift.reset();
    m_driftCheck.start([project = m_project](const std::stop_token&) { return checkNewRows(project); },
                       [this](std::optional<Drift> drift) {
                           m_drift = std::move(drift);
                           if (m_drift)
                               emit driftChanged();
                       });
}

void Document::prepareDataset()
{
    m_dataProblem.clear();
    m_preparation.cancel();
    if (!m_project.table)
        return;
    m_preparation.start(
        [project = m_project](const std::stop_token&) {
            const auto dataset = std::make_shared<const Dataset>(datasetOf(project));
            return std::pair(dataset, rowsOf(*dataset));
        },
        [this](std::pair<std::shared_ptr<const Dataset>, RunRows> prepared) {
            std::tie(m_dataset, m_datasetRows) = std::move(prepared);
            emit datasetChanged();
            emit settingsChanged();
        });
}

} // namespace lehr
