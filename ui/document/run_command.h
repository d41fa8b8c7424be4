#pragma once

#include "ui/document/document.h"

#include <QCoreApplication>

namespace lehr {

/// The `lehr-cli` line that repeats one of a document's runs.
struct RunCommand {
    Q_DECLARE_TR_FUNCTIONS(lehr::RunCommand)
public:
    /// A report is passed on, and must not tell where its author keeps files.
    enum class Paths { Whole, NamesOnly };

    RunCommand(const Document& document, const Run& run, Paths paths = Paths::Whole);

    QString line;
    QStringList notes; // What has to be done first, and why the repeat would not be exact.
};

} // namespace lehr
