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

    auto* more = new LinkButton(tr("Temperature, population, seed…"));
    more->setAccessibleName(tr("More settings"));
    connect(more, &QPushButton::clicked, this, [this, &document] { SettingsDialog::showFor(document, window()); });
    body()->addWidget(more);
    connect(&document, &Document::settingsChanged, more, [more, &document, annealing = more->text()] {
        more->setText(isBackpropagation(document.project().options.trainer) ? tr("Epochs, learning rate, batch…")
                                                                            : annealing);
    });
}

} // namespace lehr
