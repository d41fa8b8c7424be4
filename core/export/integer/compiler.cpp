#include "core/export/integer/compiler.h"

#include "core/data/text.h"
#include "core/export/integer/program_builder.h"

#include <lehr/error.h>

#include <fmt/format.h>

namespace lehr {

namespace {

constexpr int reachOfAMember = 32000; // It leaves room for what rounding adds to a mean.
constexpr int reachOfAScore = 16383;

/// The next of 1, 2, 5, 10 and so on, with an offset of 0 or another round number.
FixedPoint roundIntegers(const ValueRange& range, int reach)
{
    const double finest = range.width() / (2 * reach - 2000);
    const double power = std::pow(10.0, std::floor(std::log10(finest)));
    const double scale = power * (finest <= 2 * power ? 2 : finest <= 5 * power ? 5 : 10);
    FixedPoint number{
        range.magnitude() <= reach * scale ? 0 : std::round(range.at(0.5) / (1000 * scale)) * 1000 * scale, scale};
    number.low = static_cast<int>(std::floor(number.placeOf(range.low) + 1e-6));
    number.high = static_cast<int>(std::ceil(number.placeOf(range.high) - 1e-6));
    return number;
}

FixedPoint wholeIntegers(const ValueRange& range)
{
    const double low = std::round(range.low);
    const double offset = low >= -32768 && range.high <= largestWord ? 0
                          : low >= 0 && range.high <= 65535          ? 32768
                                                                     : low + 32768;
    return {offset, 1, static_cast<int>(low - offset), static_cast<int>(std::round(range.high) - offset)};
}

RealFunction functionOf(const Tape& tape)
{
    return [tape](double x) { return evaluateTape(tape, tape.value, std::array{x, x}); };
}

/// One value, or one category's, on the way to a first layer.
struct Source {
    Values from;
    RealFunction function; // Null for a category.
    ValueRange range;
    int width = 1;
    std::span<const float> embedding = {}; // Empty for one value a level.
};

class IntegerCompiler {
public:
    IntegerCompiler(const ExportPlan& plan, const ValueSurvey& survey, double tolerance)
        : m_plan(plan)
        , m_model(plan.model)
        , m_survey(survey)
        , m_hasRoundScales(tolerance >= 2)
        , m_builder(m_program.steps, tolerance)
    {
    }

    IntegerProgram compile()
    {
        for (std::size_t input = 0; input < m_plan.inputs.size(); ++input)
            m_program.inputs.push_back(inputIntegers(input));
        m_encoded = addSources(encodedSources(), Area::Encoded);
        Values outputs;
        for (std::size_t group = 0, number = 0; group < m_model.groups.size(); ++group) {
            for (const Weights& member : m_model.groups[group].members) {
                outputs = addNetwork(group, member);
                if (m_model.networkCount() > 1)
                    outputs = m_builder.addToMean(outputs, number++, m_model.networkCount());
            }
        }
        m_plan.isClassifier() ? addClasses(outputs) : addTargets(outputs);
        m_builder.finish();
        return std::move(m_program);
    }

private:
    [[nodiscard]] FixedPoint inputIntegers(std::size_t input) const
    {
        const ValueRange& range = m_survey.inputs[input];
        if (m_survey.areWhole[input])
            return wholeIntegers(range);
        if (!(range.width() > 0))
            return {range.low, 1, 0, 0};
        return m_hasRoundScales && !m_plan.inputs[input].feature().isLog ? roundIntegers(range, largestWord)
                                                                         : range.asIntegers();
    }

    [[nodiscard]] std::vector<Source> encodedSources() const
    {
        if (m_model.encoding.bound.width > 0)
            throw InputError(
                "The integer export cannot bind categories. Train without --bind and --cross, or export c.");
        std::vector<Source> sources;
        const auto addNumber = [&](int input, const Tape& tape) {
            const RealFunction function = functionOf(tape);
            const FixedPoint& number = m_program.inputs[input];
            sources.push_back({{{Area::Inputs, input}, 1, number}, function, rangeOf(number).through(function)});
        };
        for (int input = 0; input < std::ssize(m_plan.inputs); ++input) {
            const Feature& feature = m_plan.inputs[input].feature();
            if (feature.isEmbedded) // Its embeddings read the input themselves.
                addNumber(input, Expression::parse("0").valueTape());
            else if (feature.isCategory())
                sources.push_back({{{Area::Inputs, input}}, {}, {-1, 1}, feature.width()});
            for (const Neuron& neuron : feature.isCategory() ? std::vector<Neuron>() : m_plan.inputs[input].neurons())
                addNumber(input, neuron.tape);
        }
        for (auto derived = m_model.encoding.derived.begin(); const DerivedNeuron& neuron : m_plan.derived) {
            if (neuron.inputs.size() > 1)
                throw InputError(fmt::format("The integer export cannot derive {} from several inputs. Add it to the "
                                             "table as a column and train again, or export c.",
                                             inQuotes(derived->feature.name)));
            addNumber(neuron.inputs.front(), neuron.tape);
            ++derived;
        }
        return sources;
    }

    [[nodiscard]] std::vector<Source> stagedSources(const Topology& topology, const Weights& member,
                                                    std::span<const float> factors) const
    {
        std::vector<Source> sources;
        const auto encoded = [this](int input) { return Values{{Area::Encoded, input}, 1, m_encoded[input]}; };
        for (const int input : topology.directInputs()) {
            const RealFunction scaled = [factor = factors.empty() ? 1 : factors[sources.size()]](double x) {
                return factor * x;
            };
            sources.push_back({encoded(input), scaled, rangeOf(m_encoded[input]).through(scaled)});
        }
        const auto heights = heightsByCurve(topology, member);
        for (auto own = heights.begin(); const Curve& curve : topology.stage.curves) {
            const RealFunction function = [&curve, data = (own++)->data()](double x) { return curve.at(x, data); };
            ValueRange range;
            for (const float knot : curve.knots)
                range.include(function(knot));
            sources.push_back({encoded(curve.input), function, range.widened(0)});
        }
        const auto numbers = numbersByEmbedding(topology, member);
        for (auto own = numbers.begin(); const Embedding& embedding : topology.stage.embeddings) {
            const auto input = std::ranges::find(m_plan.inputs, embedding.input, &Transform::firstNeuron);
            const auto [lowest, highest] = std::ranges::minmax(*own);
            const double size = ValueRange{lowest, highest}.widened(0).magnitude();
            sources.push_back({{{Area::Inputs, static_cast<int>(input - m_plan.inputs.begin())}},
                               {},
                               {-size, size},
                               topology.stage.embeddingWidth,
                               *own++});
        }
        return sources;
    }

    [[nodiscard]] int reachInto(std::size_t layer) const
    {
        int reach = largestWord;
        for (const NetworkGroup& group : m_model.groups) {
            for (std::size_t index = 0; layer < group.topology.layers.size() && index < group.members.size(); ++index)
                reach = std::min(
                    reach, IntegerLayer::inputReach({group.topology, group.members[index], layer}, m_model.format));
        }
        return reach;
    }

    /// Integer weights stay as they are only if all their inputs have one scale.
    std::vector<FixedPoint> addSources(const std::vector<Source>& sources, Area area)
    {
        const double widest =
            std::ranges::max(sources, {}, [](const Source& each) { return each.range.width(); }).range.width();
        const double common = m_model.format == WeightFormat::Float ? 0 : widest / (2 * reachInto(0));
        std::vector<FixedPoint> numbers;
        for (const Source& source : sources) {
            const FixedPoint number = common > 0 ? source.range.inStepsOf(common) : source.range.asIntegers();
            const Place out{area, static_cast<int>(numbers.size())};
            numbers.insert(numbers.end(), source.width, number);
            const auto width = static_cast<std::int16_t>(source.width);
            if (source.function) {
                m_builder.addFunction(source.function, source.from, out, number);
            } else if (source.embedding.empty()) {
                m_builder.add({Routine::Levels, {width, number.nearest(1)}, source.from.place, out, width});
            } else {
                Words data{static_cast<std::int16_t>(source.embedding.size() / width), width};
                for (const float value : source.embedding)
                    data.push_back(number.nearest(value));
                m_builder.add({Routine::Embedding, data, source.from.place, out, width});
            }
        }
        return numbers;
    }

    [[nodiscard]] FixedPoint targetIntegers(std::size_t target) const
    {
        const ValueRange& range = m_survey.predictions[target];
        return m_hasRoundScales ? roundIntegers(range, reachOfAMember) : range.asIntegers(reachOfAMember);
    }

    /// What every network's output neurons must be, if they cannot stay as they come.
    [[nodiscard]] std::optional<FixedPoint> sharedOutputs() const
    {
        const std::vector<Feature>& targets = m_model.encoding.targets;
        const double size = m_survey.outputNeurons.magnitude();
        if (std::ranges::any_of(targets, [](const Feature& target) { return target.period > 0; }))
            return ValueRange{-size, size}.asIntegers(reachOfAMember);
        if (m_model.lead().topology.softmax)
            return std::nullopt;
        if (m_model.networkCount() > 1 || targets.size() > 1 || !isLinear(targets.front()))
            return m_survey.outputNeurons.asIntegers(reachOfAMember);
        FixedPoint number = targetIntegers(0); // Then the last layer gives the result itself.
        number.offset = targets.front().toAxis(number.offset);
        number.scale /= targets.front().scale;
        return number;
    }

    Values addNetwork(std::size_t group, const Weights& member)
    {
        const Topology& topology = m_model.groups[group].topology;
        std::vector<FixedPoint> inputs = m_encoded;
        Values values{{Area::Encoded}};
        const std::optional<FixedPoint> shared = sharedOutputs();
        for (std::size_t index = 0; index < topology.layers.size(); ++index) {
            StoredLayer stored(topology, member, index);
            for (std::size_t weight = 0;
                 m_model.format == WeightFormat::Float && !stored.inputScales.empty() && weight < stored.weights.size();
                 ++weight)
                stored.weights[weight] *= stored.inputScales[weight % stored.fanIn];
            const bool hasFactors = m_model.format != WeightFormat::Float && !stored.inputScales.empty();
            if (index == 0 && (hasFactors || !topology.stage.isEmpty())) {
                values.place = {Area::Second};
                inputs = addSources(stagedSources(topology, member, stored.inputScales), Area::Second);
            }
            const bool isLast = index + 1 == topology.layers.size();
            const ValueRange& sums = m_survey.sums[group][index];
            const Expression& activation = topology.layers[index].activation;
            values = m_builder.addLayer(
                {std::move(stored), m_model.format, inputs, sums.magnitude()}, values.place,
                {index % 2 == 0 ? Area::First : Area::Second}, [&](double x) { return activation.value(x); }, sums,
                isLast && topology.softmax ? reachOfAScore : reachInto(index + 1), isLast ? shared : std::nullopt);
            inputs.assign(values.count, values.number);
        }
        if (!shared)
            return m_builder.addSoftmax(values);
        m_builder.addFunction(std::identity(), values, values.place, *shared);
        return {values.place, values.count, *shared};
    }

    void addClasses(const Values& scores)
    {
        const FixedPoint number = m_model.lead().topology.softmax ? FixedPoint{0, 0x1p-14, 0, 1 << 14} : scores.number;
        m_program.outputs.assign(scores.count, number);
        if (m_model.threshold) {
            m_builder.addFunction([&](double chance) { return chance >= *m_model.threshold ? 1 : 0; },
                                  {scores.place + 1, 1, scores.number}, {Area::Outputs, 2},
                                  m_program.outputs.emplace_back(FixedPoint{0, 1, 0, 1}));
        }
        m_builder.addFunction(std::identity(), scores, {Area::Outputs}, number);
    }

    void addTargets(const Values& neurons)
    {
        for (const Transform& target : m_plan.targets) {
            const Feature& feature = target.feature();
            const Place in = neurons.place + target.firstNeuron();
            const Place out{Area::Outputs, static_cast<int>(m_program.outputs.size())};
            if (feature.period > 0) {
                FixedPoint& angle = m_program.outputs.emplace_back(m_builder.addAngle(in, out));
                angle.offset = feature.offset + angle.offset * feature.period;
                angle.scale *= feature.period;
                continue;
            }
            m_builder.addFunction(functionOf(target.inverse()), {in, 1, neurons.number}, out,
                                  m_program.outputs.emplace_back(targetIntegers(out.index)));
        }
    }

    const ExportPlan& m_plan;
    const Model& m_model;
    const ValueSurvey& m_survey;
    bool m_hasRoundScales;
    IntegerProgram m_program;
    ProgramBuilder m_builder;
    std::vector<FixedPoint> m_encoded;
};

} // namespace

IntegerProgram compileToIntegers(const ExportPlan& plan, const ValueSurvey& survey, double tolerance)
{
    for (const NetworkGroup& group : plan.model.groups) {
        if (std::max(group.topology.inputCount, group.topology.fanIn(0)) > largestWord)
            throw InputError("This model has more inputs than a 16-bit integer can count.");
    }
    return IntegerCompiler(plan, survey, tolerance).compile();
}

} // namespace lehr
