#include "ui/common/advice.h"

#include <QObject>
#include <QRegularExpression>

namespace lehr {

QString inWindowTerms(QString message)
{
    if (!message.contains(QLatin1String("--")))
        return message;
    const QList<std::pair<const char*, QString>> terms{
        {"set --as-read", QObject::tr("tick that box")},
        {"set --keep", QObject::tr("make it an input")},
        {"set --split random", QObject::tr("change Hold out in the settings")},
        {"set --equal-rows apart", QObject::tr("change Equal rows in the settings")},
        {"set --regularise", QObject::tr("type a Weight decay in the settings")},
        {"set --missing-value none", QObject::tr("type none under Missing values")},
        {"set --missing-value '?(.+?)'?(?=\\.(?: |$))", QObject::tr("type \\1 under Missing values")},
        {"set --header-line 0", QObject::tr("set Header line to 0")},
        {"set --(separator|date-order|short-times) (?:'.'|space|[a-z]+-first|\\w\\w:\\w\\w)",
         QObject::tr("change --\\1")},
        {" to day-first, month-first or year-first| with --target| with --ignore| \\(--decimal\\)", {}},
        {"as in --encoding", QObject::tr("such as")},
        {"--decimal (?=')", {}},
        {"--separator", QObject::tr("Separator")},
        {"--header-line", QObject::tr("Header line")},
        {"--date-order", QObject::tr("Dates")},
        {"--short-times", QObject::tr("Short times")},
        {"--sheet", QObject::tr("Sheet")}};
    for (const auto& [option, field] : terms) {
        const QString outsideQuotes = QString(R"("[^"\n]*"(*SKIP)(*FAIL)|%1)").arg(option);
        message.replace(QRegularExpression(outsideQuotes, QRegularExpression::MultilineOption), field);
    }
    return message;
}

} // namespace lehr
