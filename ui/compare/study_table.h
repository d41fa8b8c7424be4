#pragma once

#include "ui/compare/study_session.h"

#include <QTreeView>

class QStandardItemModel;

namespace lehr {

/// A study's entries, sortable by any column. The last column makes an entry the current model.
class StudyTable : public QTreeView {
    Q_OBJECT
public:
    StudyTable(StudySession& session, StudySession::Kind kind, QWidget* parent = nullptr);

protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void nameColumns();
    void fill();

    StudySession& m_session;
    StudySession::Kind m_kind;
    QStandardItemModel* m_rows;
};

} // namespace lehr
