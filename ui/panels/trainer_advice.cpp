#include "ui/panels/trainer_advice.h"

#include "core/train/backprop/advice.h"
#include "ui/common/text.h"

namespace lehr {

TrainerAdvice::TrainerAdvice(Document& document, QWidget* parent)
    : LinkButton(tr("Too large to anneal well. Use Adam"), Tone::Warm, parent)
{
    setAccessibleName(tr("Use Adam"));
    const auto judge = [this, &document] {
        const Project& project = document.project();
        const bool isKnown = document.isReady() && document.dataset() && !isAutomatic(project.design, project.options);
        const std::string advice =
            isKnown ? adviseAdam(makeTopology(project.design, *document.dataset()), project.options) : "";
        setToolTip(toQString(advice));
        setVisible(!advice.empty());
    };
    hide();
    connect(&document, &Document::settingsChanged, this, judge);
    connect(this, &QPushButton::clicked, this, [&document] {
        document.edit(tr("Use Adam"), [](Project& project) { project.options.trainer = Trainer::Adam; });
    });
}

} // namespace lehr
