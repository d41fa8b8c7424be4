#include "ui/common/advice.h"

#include "core/settings/setting_text.h"
#include "ui/common/text.h"

#include <QObject>
#include <QRegularExpression>

namespace lehr {

QString inWindowTerms(QString message)
{
    const auto replace = [&](const QString& pattern, const QString& text) {
        if (message.contains(QLatin1String("--")))
            message.replace(QRegularExpression(R"("[^"\n]*"(*SKIP)(*FAIL)|)" + pattern), text);
    };
    // These have no field of their own.
    replace("set --as-read", QObject::tr("tick that box"));
    replace("set --keep .*(?=\\.)", QObject::tr("make it an input"));
    replace("set --ignore .*(?=\\.)", QObject::tr("click it and choose Ignored"));
    replace("set --hidden none", QObject::tr("remove the hidden layers"));
    replace("set --anywhere", QObject::tr("untick “Stay near the training rows”"));
    replace("set --fractional .*(?=\\.)", QObject::tr("untick “whole”"));
    replace("^--(aim|require|range)\\b", QObject::tr("The entry"));
    replace("set --run \\d+", QObject::tr("click it under Runs"));
    replace(" with --target| with --ignore| \\(--decimal\\)|(?<=as in )--encoding |(?<=: )--decimal ", {});
    for (const Setting* setting : allSettings()) {
        if (!setting->name || !message.contains(setting->name))
            continue;
        const QString option = QString("--%1(?![\\w-])").arg(setting->name);
        const QString label = toQString(setting->label);
        for (const SettingChoice& choice : choicesOf(*setting)) {
            replace(QString("set %1 %2(?![\\w-])").arg(option, toQString(choice.text)),
                    QObject::tr("set %1 to “%2”").arg(label, toQString(choice.label)));
        }
        replace(QString("(?<=set )%1 (?!or |to )").arg(option), QObject::tr("%1 to ").arg(label));
        replace(option, label);
    }
    return message;
}

QStringList inWindowTerms(const Warnings& warnings)
{
    QStringList sentences;
    for (const Warning& warning : warnings)
        sentences << inWindowTerms(toQString(warning.sentence()));
    return sentences;
}

} // namespace lehr
