#pragma once

#include "core/settings/setting_text.h"

#include <QFormLayout>

namespace lehr {

class Document;
struct Project;

/// Rows of fields, each tied both ways to the document.
class SettingsForm : public QFormLayout {
    Q_OBJECT

public:
    struct Row {
        QString name;
        QString toolTip;
        QString unset = {}; // What an optional setting is called while it is left to Lehr.
        QString unit = {};
    };

    /// With the settings that the table of settings puts on that card.
    explicit SettingsForm(Document& document, FormCard card = FormCard::None);

    /// Its field shows while the setting applies, or has been changed.
    void addSetting(const Setting& setting);
    [[nodiscard]] bool showsAnySetting() const;

    QWidget* addList(const Row& row, const QStringList& names, const std::function<qsizetype(const Project&)>& read,
                     const std::function<void(Project&, int)>& write);
    /// `write` says whether it understood the text.
    QWidget* addField(const Row& row, const std::function<QString(const Project&)>& read,
                      const std::function<bool(Project&, const QString&)>& write);

private:
    [[nodiscard]] bool shows(const Setting& setting) const;

    Document& m_document;
    std::vector<const Setting*> m_settings;
};

} // namespace lehr
