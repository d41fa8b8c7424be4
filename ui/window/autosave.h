#pragma once

#include "ui/document/training_controller.h"

#include <QLockFile>

namespace lehr {

/// Keeps a copy of unsaved work, with the best network of a run that is going, beside the program's settings. A copy
/// is locked while its program lives and removed when that ends properly, so one that is not locked has been left by
/// a crash.
class Autosave : public QObject {
    Q_OBJECT
public:
    Autosave(Document& document, TrainingController& controller);
    ~Autosave() override;

    [[nodiscard]] static QString folder();
    /// Asks about the newest copy that a crash has left, if there is one.
    void offerRecovery(QWidget* window);
    /// As happens every half minute: starts writing the copy, or removes it if nothing is unsaved.
    void update();

signals:
    void failed(const QString& message);

private:
    void forgetIfSaved();

    Document& m_document;
    TrainingController& m_controller;
    QString m_filePath;
    QLockFile m_lock;
    bool m_isStale = false;
    QTimer m_timer;
    std::unique_ptr<BackgroundTask> m_writing = std::make_unique<BackgroundTask>();
};

} // namespace lehr
