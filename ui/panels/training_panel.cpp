#include "ui/panels/training_panel.h"

#include "ui/common/link_button.h"
#include "ui/dialogs/settings_dialog.h"
#include "ui/panels/settings_form.h"
#include "ui/panels/trainer_advice.h"

namespace lehr {

TrainingPanel::TrainingPanel(Document& document, QWidget* parent)
    : Card(tr("Training"), parent)
{
    auto* form = new SettingsForm(document);
    form->addChoice({tr("Method"), tr("How the weights are searched for. Annealing suits most tables.")},
                    &TrainingOptions::trainer);
    form->addChoice({tr("Minimise"),
                     tr("The loss that is the energy. Automatic is squared error for numbers and "
                        "cross-entropy for classes."),
                     tr("Automatic")},
                    &TrainingOptions::loss);
    form->addChoice({tr("Weights"), tr("Integer weights make a smaller model, with one scale for each layer.")},
                    &TrainingOptions::weights);
    form->addNumber({tr("Stop after"), tr("The time to train for, in seconds. A longer run gives a better network."),
                     tr("%1 s, or when settled").arg(defaultSeconds), tr("s")},
                    &TrainingOptions::seconds);
    body()->addLayout(form);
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
