#pragma once

#include "core/insight/drift.h"
#include "core/io/project_saving.h"
#include "core/model/project.h"
#include "ui/common/background_task.h"
#include "ui/common/selected_rows.h"
#include "ui/document/table_source.h"

#include <QUndoStack>

namespace lehr {

/// Gives a dataset, building it if need be. For a background thread.
using DatasetSource = std::function<std::shared_ptr<const Dataset>()>;

/// The open project, its undo history, and the dataset and topology that follow from its settings.
class Document : public QObject {
    Q_OBJECT
public:
    /// Successive Gesture edits of one name, such as keystrokes or a drag, undo as one until endGesture().
    enum class Step { Single, Gesture };

    explicit Document(QObject* parent = nullptr);

    [[nodiscard]] const Project& project() const { return m_project; }
    /// `filePath` is the .lehr file it came from, if any.
    void replace(Project project, const QString& filePath = {}, TableSource source = {});
    /// Takes the table as it is now, with the roles that go with it. The other settings and the runs stay.
    /// It returns warnings on rows that are no longer excluded.
    Warnings reload(std::shared_ptr<const Table> table, DataOptions data, TableSource source);
    /// Nothing is known of it for a table that was made here or came in a project.
    [[nodiscard]] const TableSource& source() const { return m_source; }
    [[nodiscard]] const QString& filePath() const { return m_filePath; }
    /// That file, as it was when it was last opened or saved here.
    [[nodiscard]] const Destination& ownFile() const { return m_ownFile; }
    /// Who may read a file that shows some of the rows.
    [[nodiscard]] FileAccess accessOfRows() const;
    [[nodiscard]] QString displayName() const;
    [[nodiscard]] bool isModified() const;
    void markSaved(const Project& written, const QString& filePath);
    /// For work that exists nowhere else.
    void markUnsaved();

    /// An undoable change to the project's data options, test table, design or training options.
    void edit(const QString& name, const std::function<void(Project&)>& change, Step step = Step::Single);
    void endGesture() { ++m_gesture; }
    [[nodiscard]] QUndoStack& undoStack() { return m_undoStack; }

    [[nodiscard]] SelectedRows& selection() { return m_selection; }
    /// An undoable change of the rows that are excluded by number.
    void setSelectionExcluded(bool isExcluded);

    /// Null before the first.
    [[nodiscard]] std::shared_ptr<const Run> currentRun() const;
    void setCurrentRun(int index);
    /// Appends a run and makes it the current one, unless it failed or never trained.
    void addRun(Run run);
    void removeRun(int index);
    void renameRun(int index, const QString& name);
    /// The current run on the rows that the table has gained since. Unset while there are none, or they are being
    /// scored.
    [[nodiscard]] const std::optional<Drift>& drift() const { return m_drift; }
    /// An undoable change to a run that leaves its networks as they are.
    void amendRun(const QString& name, std::shared_ptr<const Run> amended);
    void restoreSettings(const Run& run);
    void setStudy(std::shared_ptr<const Study> Project::* slot, std::shared_ptr<const Study> study);
    /// Lets Undo bring the present comparison back, once another has taken its place.
    void keepComparison();
    /// Makes a study's entry the current run, and its design the settings'. It must have a run.
    void adopt(const StudyEntry& entry);

    /// The last one that could be made; null if none could. It suits the settings only while isReady().
    [[nodiscard]] const std::shared_ptr<const Dataset>& dataset() const { return m_dataset; }
    /// The rows as that run knows them. The project must have its table.
    [[nodiscard]] DatasetSource datasetFor(const Run& run) const;
    [[nodiscard]] bool isPreparing() const { return m_preparation.isBusy(); }
    /// Why the settings cannot be trained; empty if they can.
    [[nodiscard]] QString problem() const;
    [[nodiscard]] bool isReady() const { return !isPreparing() && problem().isEmpty(); }
    /// The design with its defaults spelt out: `hidden` is set, with one activation a layer.
    [[nodiscard]] NetworkDesign explicitDesign() const;
    /// While Lehr chooses the network, the drawing follows the model that is shown, and its first edit starts from
    /// that.
    void setShownModel(std::shared_ptr<const Model> model) { m_shownModel = std::move(model); }
    /// That model, or null if the drawing does not follow it.
    [[nodiscard]] const Model* automaticModel() const;

signals:
    void replaced();
    /// The settings, or the dataset that follows from them.
    void settingsChanged();
    void datasetChanged();
    /// The list, or which is current.
    void runsChanged();
    void studyChanged();
    void driftChanged();
    void saved();

private:
    class EditSettings;
    class ChangeRun;
    class KeepComparison;

    void applySettings(const Project& settings);
    void startAfresh();
    void prepareDataset();
    void rescoreRuns();
    void checkDrift();

    Project m_project;
    std::shared_ptr<const Model> m_shownModel;
    Project m_saved;
    QString m_filePath;
    Destination m_ownFile;
    TableSource m_source;
    QUndoStack m_undoStack;
    int m_gesture = 0;
    std::shared_ptr<const Dataset> m_dataset;
    RunRows m_datasetRows;
    QString m_dataProblem;
    SelectedRows m_selection;
    std::optional<Drift> m_drift;
    BackgroundTask m_driftCheck;
    BackgroundTask m_preparation;
    BackgroundTask m_rescoring;
};

} // namespace lehr
