#pragma once

#include "core/insight/neuron_survey.h"

#include <QCoreApplication>

class QPainter;
class QPointF;

namespace lehr {

/// Draws neurons as a survey found them: each with a thumbnail of its response where there is one, a cross if it is
/// dead, and a warm ring if it is saturated.
class NeuronFaces {
    Q_DECLARE_TR_FUNCTIONS(lehr::NeuronFaces)
public:
    explicit NeuronFaces(NeuronSurvey survey)
        : m_survey(std::move(survey))
    {
    }

    [[nodiscard]] const NeuronSurvey& survey() const { return m_survey; }
    [[nodiscard]] bool suits(const Topology& topology) const;
    /// "2 unused · 1 saturated"; empty if all work.
    [[nodiscard]] QString summary() const;
    [[nodiscard]] QString describe(int layer, int unit) const;
    /// With the painter's pen for the outline.
    void paint(QPainter& painter, int layer, int unit, const QPointF& centre, double radius) const;

private:
    NeuronSurvey m_survey;
};

} // namespace lehr
