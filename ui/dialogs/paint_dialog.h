#pragma once

#include "core/model/project.h"

#include <QDialog>

namespace lehr {

class PaintArea;

/// Makes a table from painted points of two classes.
class PaintDialog : public QDialog {
    Q_OBJECT
public:
    explicit PaintDialog(QWidget* parent = nullptr);

    /// For when the dialog has been accepted.
    [[nodiscard]] Project project() const;

private:
    PaintArea* m_area;
};

} // namespace lehr
