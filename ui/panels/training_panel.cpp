#include "ui/panels/training_panel.h"

#include "ui/common/link_button.h"
#include "ui/panels/settings_dialog.h"
#include "ui/panels/settings_form.h"
#include "ui/panels/trainer_advice.h"

namespace lehr {

TrainingPanel::TrainingPanel(Document& document, QWidget* parent)
    : Card(tr("Training"), parent)
{
    body()->addLayout(new SettingsForm(document, FormCard::Training));
    body()->addWidget(new TrainerAdvice(document));

    auto* more = new LinkButton(tr("More settings…"));
    more->setToolTip(tr("Weight decay, temperature, population, seed and other settings that you rarely need."));
    connect(more, &QPushButton::clicked, this,
            [this, &document] { SettingsDialog::showFor(document, window(), SettingsDialog::Topic::Training); });
    body()->addWidget(more);
}

} // namespace lehr
