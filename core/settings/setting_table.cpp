// The table of settings. The command line, project files, the window's forms, the library and the manual all follow it.
// Names and keys are a promise to users: add to them, and change none.
#include "core/settings/setting.h"

namespace lehr {
namespace {

using enum FormCard;

constexpr SettingRange atLeast(double low, const char* subject)
{
    return {subject, low};
}

constexpr SettingRange above(double low, const char* subject)
{
    return {subject, low, true};
}

template <Trainer... Trainers>
bool usesTrainer(const RunSettings& settings)
{
    return ((settings.options.trainer == Trainers) || ...);
}

constexpr SettingScope forAnnealing{"the trainer anneal", usesTrainer<Trainer::Anneal>};
constexpr SettingScope forPopulations{"the trainers anneal, classic and evolve",
                                      usesTrainer<Trainer::Anneal, Trainer::Classic, Trainer::Evolve>};
constexpr SettingScope forBackpropagation{"the trainers adam and sgd", usesTrainer<Trainer::Adam, Trainer::Sgd>};
constexpr SettingScope forEvolution{"the trainer evolve", usesTrainer<Trainer::Evolve>};
constexpr SettingScope forRandomStarts{"the trainers other than classic", [](const RunSettings& settings) {
                                           return settings.options.trainer != Trainer::Classic;
                                       }};
constexpr SettingScope forUniformWeights{"the trainer classic, and uniform starting weights",
                                         [](const RunSettings& settings) {
                                             return settings.options.trainer == Trainer::Classic
                                                    || settings.options.initialisation == Initialisation::Uniform;
                                         }};
constexpr SettingScope forBinding{"bound categories",
                                  [](const RunSettings& settings) { return settings.data.binds(); }};
constexpr SettingScope forLags{"a model with lags",
                               [](const RunSettings& settings) { return settings.data.lags != 0; }};
constexpr SettingScope forGroups{"a split by groups",
                                 [](const RunSettings& settings) { return settings.data.split == SplitKind::Group; }};

// clang-format off
std::vector<Setting> readingSettings()
{
    using Reading = ReadingOptions;
    return {
        {.name = "separator", .key = "separator", .member = &Reading::separator, .label = "Separator", .valueName = "C",
         .help = "What stands between the fields: one character, tab, or space for runs of blanks.",
         .words = {{"tab", "\t"}, {"\\t", "\t"}, {"space", " "}}},
        {"decimal", "decimal", &Reading::decimal, "Decimal mark", "C",
         "The decimal mark: a point or a comma. The other one is then read as a thousands separator."},
        {"encoding", "encoding", &Reading::encoding, "Encoding", "NAME",
         "The text encoding, such as windows-1252. Try another if names look garbled.", "UTF-8, or the byte order mark's"},
        {"labels", "labels", &Reading::labels, "Label file", "FILE",
         "The IDX file that has a class for each image.", "the one beside the images, by MNIST's names"},
        {"header-line", "header_line", &Reading::headerLine, "Header line", "N",
         "The line that names the columns; 0 if there is none."},
        {"date-order", "date_order", &Reading::dateOrder, "Dates", "", "Which part comes first in a date such as 01/02/24."},
        {"short-times", "short_times", &Reading::shortTimes, "Short times", "", "Whether a time such as 29:15 is hours and minutes, or minutes and seconds."},
        {"missing-value", "missing_values", &Reading::missingValues, "Missing values", "V,...|none",
         "Further cells that mean a missing value. The word none keeps codes such as -999 as numbers."},
        {"as-read", "as_read", &Reading::asRead, "Use the table as it was read", "",
         "Use the table even though Lehr doubts that it has read the file correctly."},
        {"sheet", "sheet", &Reading::sheet, "Sheet", "NAME", "The sheet of a workbook, by name or by number from 1."},
        {"append", "appended", &Reading::appended, "More rows", "TABLE", "A table with more rows. Its columns are matched by name. Repeat it for several."},
        {"beside", "beside", &Reading::beside, "More columns", "TABLE", "A table with more columns, row for row. Repeat it for several."},
        {"rename", "renamed", &Reading::renamed, "Renamed columns", "OLD=NEW", "Reads the file's column OLD under the name NEW, such as the name that a model knows. Repeat it for several."},
    };
}

std::vector<Setting> dataSettings()
{
    using Data = DataOptions;
    return {
        {.name = "target", .key = "targets", .member = &Data::targets, .label = "Target", .valueName = "COL,...",
         .help = "What to predict.", .unset = "the last usable column",
         .implies = [](RunSettings& settings) { settings.data.task.reset(); }}, // It went with the earlier target.
        {"ignore", "ignored", &Data::ignored, "Ignored", "COL,...", "Columns to leave out."},
        {"keep", "kept", &Data::kept, "Kept", "COL,...", "Columns to use as inputs although Lehr would leave them out, such as an identifier or a row index."},
        {"unit", "units", &Data::units, "Units", "COL=UNIT,...", "The units to show with these columns in charts, reports and exports. No number is converted.", "those in the file"},
        {"where", "where", &Data::where, "Only rows where", "EXPR",
         "Uses only the rows for which this holds, such as machine == \"A\" and speed < 80. The others are counted beside the scores.", "all rows", Rows},
        {"exclude-rows", "excluded_rows", &Data::excludedRows, "Excluded rows", "ROWS",
         "Rows to leave out, such as 3,17,20-25. Row 1 is the first under the header. They are counted beside the scores.", "none", Rows},
        {"categorical", "categorical", &Data::categorical, "Numbers Are Categories", "COL,...", "Columns whose numbers are labels, such as machine numbers, and not amounts."},
        {.name = "log", .key = "log_scale", .member = &Data::logScale, .label = "Log Scale", .valueName = "auto|none|COL,...",
         .help = "Inputs or targets to model on a log scale, which makes a target's error relative.",
         .unset = "those that span several powers of ten", .words = {{"auto", ""}}},
        {.name = "cyclic", .key = "cyclic", .member = &Data::cyclic, .label = "Cyclic", .valueName = "auto|none|COL=PERIOD,...",
         .help = "Inputs or targets that wrap round, such as an angle at 360 or an hour at 24. A target's errors are measured round the circle.",
         .unset = "those that look like angles", .words = {{"auto", ""}}},
        {"zero-floor", "zero_floor", &Data::zeroFloor, "Floor at zero", "on|off",
         "If the target is often 0 and never negative, its predictions are never negative either.", nullptr, Rows},
        {"drop-wild", "drop_wild", &Data::dropsWildRows, "Drop outliers", "on|off",
         "Leaves out the few rows that have an extreme outlier, such as a typing error.", nullptr, Rows},
        {"task", "task", &Data::task, "Task", "",
         "Whether to predict numbers or classes. Lehr chooses classes if the target is text, has two values, or holds codes in no order.", "automatic", Rows},
        {"missing", "missing", &Data::missing, "Missing inputs", "",
         "Whether a missing input is replaced by its column's mean, or its row is dropped. Rows without a target are always dropped.", nullptr, Rows},
        {"balance-classes", "balance_classes", &Data::balancesClasses, "Balance the classes", "",
         "Each class counts equally in training, so that a rare one is found more often. The probabilities then overstate it.", nullptr, Rows},
        {"row-weights", "row_weights", &Data::rowWeights, "Row weights", "COL",
         "The column that says how much each row counts in training. The scores still count every row once.", "all equal", Rows},
        {"derive", "derived", &Data::derived, "Derived inputs", "NAME=FORMULA",
         "Adds an input that is computed from other columns, such as ratio=width/height. Repeat it for several.", "none"},
        {"increasing", "increasing", &Data::increasing, "Increasing inputs", "COL,...",
         "The prediction never falls as one of these inputs rises. For two classes, that is the probability of the second.", "none"},
        {"decreasing", "decreasing", &Data::decreasing, "Decreasing inputs", "COL,...", "The prediction never rises as one of these inputs rises.", "none"},
        {"bind", "bind", &Data::bind, "Bind the categories", "",
         "Puts all categories into one vector of a fixed width, in place of an input for each level. It keeps a model with thousands of levels small.", nullptr, Rows},
        {"cross", "crossed", &Data::crossed, "Crossed categories", "COL,COL,...",
         "Pairs of categories whose combinations matter, such as machine and material. Each pair is added to the bound vector.", "none", Rows},
        {"bind-width", "bind_width", &Data::bindWidth, "Bound width", "N",
         "How many inputs the bound vector has. A wider one tells more levels apart.", nullptr, Rows, {}, forBinding},
        {.name = "lags", .key = "lags", .member = &Data::lags, .label = "Lags", .valueName = "auto|off|N",
         .help = "For a log over time: predicts each row from this many earlier rows of every input and target. Unless you choose the layers, there is one of 16 neurons.",
         .unset = "off", .card = Log, .words = {{"auto", "-1"}, {"off", "0"}},
         .implies = [](RunSettings& settings) { if (settings.data.lags != 0 && !settings.design.hidden) settings.design.hidden = {16}; }},
        {"horizon", "horizon", &Data::horizon, "Horizon", "H", "How many rows ahead to predict.", nullptr, Log, {}, forLags},
        {"series", "series", &Data::series, "Series", "COL", "The column that tells several logs in one table apart. History never crosses from one to another.",
         "one series", Log, {}, forLags},
        {"holdout", "holdout", &Data::holdout, "Share held out", "F",
         "The share of the rows that training never sees, from 0 to below 1. They show how well the model does on new data.", nullptr, Split},
        {"split", "split", &Data::split, "Hold out", "auto|random|last|group:COL",
         "How the held-out and validation rows are picked. Lehr takes the newest rows of a log over time, and random rows of any other table.", nullptr, Split},
        {nullptr, "group_column", &Data::groupColumn, "Group column", "COL",
         "Rows that share a value here are held out together.", nullptr, Split, {}, forGroups},
        {"equal-rows", "equal_rows", &Data::equalRows, "Equal rows", "",
         "Whether equal rows are all trained on or all held out. If a held-out row has a copy among the training rows, the score looks too good.", nullptr, Split},
    };
}

std::vector<Setting> networkSettings()
{
    using Design = NetworkDesign;
    using Options = TrainingOptions;
    return {
        {.name = "hidden", .key = "hidden", .member = &Design::hidden, .label = "Hidden layers", .valueName = "auto|N,...|none",
         .help = "The widths of the hidden layers of one plain network. With none, the model is linear.",
         .unset = "automatic", .words = {{"auto", ""}}},
        {"activation", "activations", &Design::activations, "Activation", "EXPR",
         "The function that each hidden neuron applies: an expression in x, or a preset's name. Give one for all hidden layers, or one for each.", defaultActivation},
        {.name = "output-activation", .key = "output_activation", .member = &Design::outputActivation,
         .label = "Output activation", .valueName = "EXPR", .help = "The function that the output neurons apply. With one, the targets are not standardised.",
         .unset = "none, or softmax for classes", .words = {{"none", ""}}},
        {"input-scales", "input_scales", &Design::inputScales, "Learn input scales", "",
         "Each input is multiplied by a trained factor, so that training can turn down the inputs that do not help.", nullptr, Network},
        {.name = "curves", .key = "curve_knots", .member = &Design::curveKnots, .label = "Curve knots", .valueName = "auto|off|KNOTS",
         .help = "Each numeric input passes through learned curves with this many corner points. They help the network follow steps and sharp bends.",
         .unset = "automatic", .card = Network, .words = {{"auto", ""}, {"off", "0"}}},
        {.name = "average", .key = "average", .member = &Options::average, .label = "Networks averaged", .valueName = "auto|N",
         .help = "The model is the mean of this many networks of one shape. With no layers chosen, Lehr otherwise picks the networks by validation.",
         .unset = "automatic", .card = Network, .range = {"The number of networks to average", 1, false, maximumAverage}, .words = {{"auto", ""}}},
    };
}

std::vector<Setting> trainingSettings()
{
    using Options = TrainingOptions;
    return {
        {"trainer", "trainer", &Options::trainer, "Method", "", "The training method. Annealing suits most tables; Adam suits images and very large networks.", nullptr, Training},
        {"loss", "loss", &Options::loss, "Minimise", "",
         "The measure of error that training minimises. Lehr chooses the squared error for numbers, and the cross-entropy for classes.", "automatic", Training},
        {"weights", "weights", &Options::weights, "Weights", "",
         "How the weights are stored. Integers make the model smaller and a little less accurate. The biases stay floats.", nullptr, Training},
        {.name = "regularise", .key = "weight_decay", .member = &Options::weightDecay, .label = "Weight decay", .valueName = "auto|off|NUMBER",
         .help = "A penalty on large weights, which makes the model smoother and keeps it from fitting noise. At 0, the training rows are fitted as closely as possible.",
         .unset = "by cross-validation", .card = Network, .range = atLeast(0, "The weight decay"), .words = {{"auto", ""}, {"off", "0"}}},
        {"init", "initialisation", &Options::initialisation, "Starting weights", "",
         "How the starting weights are chosen. With rbm, the hidden layers first learn the patterns in the inputs, also from rows without a target.", nullptr, Network, {}, forRandomStarts},
        {"weight-range", "weight_range", &Options::weightRange, "Weight range", "W",
         "The largest size of a random weight.", "1.1", Network, above(0, "The weight range"), forUniformWeights},
        {"moves", "moves", &Options::moves, "Moves", "",
         "Guided moves are Adam steps with noise. Blind moves are random changes, which need no gradient.", nullptr, Method, {}, forAnnealing},
        {"population", "population", &Options::population, "Population", "N",
         "How many networks are trained side by side. For classic annealing, how many are tried in each round.", "automatic", Method,
         {"The population", 1, false, maximumPopulation}, forPopulations},
        {"start-temperature", "start_temperature", &Options::startTemperature, "Start temperature", "T",
         "How large the changes to the weights are when cooling starts.", "automatic", Method, above(0, "The start temperature"), forPopulations},
        {"stop-temperature", "stop_temperature", &Options::stopTemperature, "Stop temperature", "T",
         "The temperature at which cooling ends. The run then reheats and cools again.", "automatic", Method, above(0, "The stop temperature"), forPopulations},
        {"cooling", "cooling", &Options::cooling, "Cooling", "R",
         "Each round divides the temperature by this.", "automatic", Method, above(1, "The cooling"), forPopulations},
        {"reheats", "reheats", &Options::reheats, "Reheats", "N",
         "How many times the run cools from the start temperature to the stop temperature.", "automatic", Method, atLeast(1, "The number of reheats"), forPopulations},
        {"steps-per-round", "steps_per_round", &Options::stepsPerRound, "Steps per round", "N",
         "How many steps each network takes before all are scored again. Setting it turns off the Levenberg-Marquardt fine-tuning, unless the worst error is minimised.", "automatic", Method,
         atLeast(1, "The number of steps a round"), forAnnealing},
        {"coefficients", "coefficients", &Options::coefficients, "Coefficients", "N",
         "Evolves this many coefficients of the weights' cosine transform, in place of the weights.", "the weights themselves", Method,
         atLeast(1, "The number of coefficients"), forEvolution},
        {"devices", "devices", &Options::devices, "Devices", "all|gpu|cpu|host|ID,...",
         "Where to train. gpu and cpu mean OpenCL devices of that kind; host means the processor without OpenCL.", nullptr, Stopping},
        {.name = "seed", .key = "seed", .member = &Options::seed, .label = "Seed", .valueName = "N",
         .help = "Seeds the random numbers. Another seed gives other starting weights, and so a slightly different model.", .card = Stopping,
         .implies = [](RunSettings& settings) { settings.data.splitSeed = settings.options.seed; }},
        {"split-seed", "split_seed", &DataOptions::splitSeed, "Split seed", "N", "Seeds the random choice of the held-out rows.", "the seed", Split},
    };
}

std::vector<Setting> backpropagationSettings()
{
    using Options = TrainingOptions;
    return {
        {"epochs", nullptr, &Options::rounds, "Epochs", "N", "How many times training goes through all training rows.", "automatic", Method,
         {}, {nullptr, forBackpropagation.holds}},
        {"learning-rate", "learning_rate", &Options::learningRate, "Learning rate", "R",
         "The size of the first steps. Lehr chooses 0.003 for Adam and 0.05 for SGD.", "automatic", Method,
         above(0, "The learning rate"), forBackpropagation},
        {"schedule", "schedule", &Options::schedule, "Schedule", "", "How the learning rate falls over the run.", nullptr, Method, {}, forBackpropagation},
        {"batch", "batch", &Options::batch, "Batch", "N", "How many rows each step learns from.", nullptr, Method,
         atLeast(1, "The batch size"), forBackpropagation},
        {"momentum", "momentum", &Options::momentum, "Momentum", "M", "From 0 to below 1: how much of each step carries over to the next.",
         nullptr, Method, {"The momentum", 0, false, 1, true}, forBackpropagation},
        {"l1", "l1", &Options::l1, "L1 penalty", "NUMBER", "A penalty that drives weights to 0. The weight decay is the L2 penalty.",
         nullptr, Method, atLeast(0, "The L1 penalty"), forBackpropagation},
        {"shuffle", "shuffle", &Options::shuffle, "Shuffle the rows", "on|off", "Whether each epoch takes the rows in a new order.",
         nullptr, Method, {}, forBackpropagation},
    };
}

std::vector<Setting> stoppingSettings()
{
    using Options = TrainingOptions;
    return {
        {"time", "seconds", &Options::seconds, "Stop after", "SECONDS", "How long to train. A longer run usually gives a better model.",
         "at most 10 s", Training, above(0, "The time")},
        {"rounds", "rounds", &Options::rounds, "Stop at round", "N",
         "How many rounds to train for. Unlike a time limit, this gives exactly the same model again on one device.", "no limit", Stopping, atLeast(1, "The number of rounds")},
        {"stop-error", "stop_error", &Options::stopError, "Stop at error", "E",
         "Stops once the training RMSE is this low. It means the worst error if that is minimised, and the error rate for classes.", "no goal", Stopping,
         atLeast(0, "The stop error")},
    };
}
// clang-format on

} // namespace

const std::vector<SettingGroup>& settingGroups()
{
    static const std::vector<SettingGroup> groups{{"Reading (each overrides what is detected)", readingSettings()},
                                                  {"Data (a column is a name, or a number from 1)", dataSettings()},
                                                  {"Network", networkSettings()},
                                                  {"Training", trainingSettings()},
                                                  {"Backpropagation", backpropagationSettings()},
                                                  {"Stopping (at the first that is met)", stoppingSettings()}};
    return groups;
}

const std::vector<const Setting*>& allSettings()
{
    static const std::vector<const Setting*> all = [] {
        std::vector<const Setting*> list;
        for (const SettingGroup& group : settingGroups()) {
            for (const Setting& setting : group.settings)
                list.push_back(&setting);
        }
        return list;
    }();
    return all;
}

const Setting* findSetting(std::string_view name)
{
    const auto found =
        std::ranges::find_if(allSettings(), [&](const Setting* each) { return each->name && each->name == name; });
    return found == allSettings().end() ? nullptr : *found;
}

} // namespace lehr
