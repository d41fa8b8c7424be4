const plot = {width: 300, height: 170, left: 48, right: 294, top: 8, bottom: 148, steps: 40, mostLevels: 40};
const mostCurves = 48;
const classes = columns.targets[0].levels;
const row = [...columns.start];
let shown = classes.length === 2 ? 1 : 0; // The target or class that the curves are of.

// Every name reaches the page as a text node.
function add(parent, tag, attributes = {}, text = "") {
    const isDrawn = tag === "svg" || parent.namespaceURI.endsWith("svg");
    const element = isDrawn ? document.createElementNS(svgNamespace, tag) : document.createElement(tag);
    Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
    element.textContent = text;
    return parent.appendChild(element);
}
const svgNamespace = new DOMParser().parseFromString("<svg>", "text/html").body.firstChild.namespaceURI;

const labelOf = column => column.unit && !column.name.includes(column.unit + ")") ? `${column.name} (${column.unit})`
                                                                                  : column.name;
const levelText = level => level || "(missing)";
const numberText = (value, digits) => Number.isFinite(value) ? String(Number(value.toPrecision(digits))) : "–";
const dateText = seconds => Number.isFinite(seconds) ? new Date(1000 * seconds).toISOString().slice(0, 19) : "–";
const valueText = (column, value) => column.isDate ? dateText(value).replace("T", " ") : numberText(value, 5);
const percentText = share => Number.isFinite(share) ? `${(100 * share).toFixed(1)}%` : "–";
const endsOf = (outputs, target) => outputs.slice(columns.targets.length + 2 * target).slice(0, 2);

function shareOf(input, value) {
    const [low, high, place] = [input.low, input.high, value].map(x => input.isLog ? Math.log(x) : x);
    return high > low ? (place - low) / (high - low) : 0.5;
}

function valueAt(input, share) {
    const value = input.isLog ? input.low * (input.high / input.low) ** share : input.low + share * (input.high - input.low);
    const step = 10 ** (Math.floor(Math.log10(input.isLog ? value : input.high - input.low || 1)) - 3);
    return Math.min(Math.max(Number((Math.round(value / step) * step).toPrecision(15)), input.low), input.high);
}

function niceTicks(low, high, most) {
    const power = 10 ** Math.floor(Math.log10((high - low) / most));
    const step = [1, 2, 5, 10].map(factor => factor * power).find(size => size * most >= high - low);
    return Array.from({length: most + 1}, (_, index) => (Math.ceil(low / step) + index) * step).filter(x => x <= high);
}

// The places, from 0 to 1, that an input's curve passes through, and those that its axis names.
function axisOf(input, value) {
    if (input.levels.length) {
        const first = value - value % plot.mostLevels;
        const levels = input.levels.slice(first, first + plot.mostLevels);
        const points = levels.map((_, index) => [(index + 0.5) / levels.length, first + index]);
        const named = points.filter(([, level]) => levels.length <= 4 || level === value);
        return {points, present: points[value - first][0],
                ticks: named.map(([share, level]) => [share, levelText(input.levels[level]).slice(0, 11)])};
    }
    const shares = Array.from({length: plot.steps + 1}, (_, step) => step / plot.steps);
    const values = input.isLog || input.isDate ? [0.15, 0.5, 0.85].map(share => valueAt(input, share))
                                               : niceTicks(input.low, input.high, 5);
    const text = x => input.isDate ? dateText(x).slice(0, 10) : numberText(x, input.isLog ? 2 : 9);
    return {points: shares.map(share => [share, valueAt(input, share)]), present: shareOf(input, value),
            ticks: values.map(x => [shareOf(input, x), text(x)])};
}

function drawCurve({svg, input, axis, outputs}, low, high) {
    const x = share => plot.left + share * (plot.right - plot.left);
    const y = value => plot.bottom - (value - low) / (high - low) * (plot.bottom - plot.top);
    const line = pick => outputs.map((output, index) => [x(axis.points[index][0]), y(pick(output))])
                                .filter(point => Number.isFinite(point[1]));
    svg.replaceChildren();
    for (const tick of niceTicks(low, high, 5)) {
        add(svg, "line", {class: "grid", x1: plot.left, x2: plot.right, y1: y(tick), y2: y(tick)});
        add(svg, "text", {x: plot.left - 5, y: y(tick) + 4, "text-anchor": "end"}, numberText(tick, 6));
    }
    for (const [share, text] of axis.ticks)
        add(svg, "text", {x: x(share), y: plot.bottom + 16, "text-anchor": share > 0.95 ? "end" : "middle"}, text);
    if (noise) {
        const [lows, highs] = [0, 1].map(end => line(output => endsOf(output, shown)[end]));
        add(svg, "polygon", {class: "band", points: [...lows, ...highs.reverse()].join(" ")});
    }
    const curve = line(output => output[shown]);
    if (input.levels.length)
        curve.forEach(([cx, cy]) => add(svg, "circle", {class: "curve", cx, cy, r: 2}));
    else
        add(svg, "polyline", {class: "curve", points: curve.join(" ")});
    if (axis.present >= 0 && axis.present <= 1)
        add(svg, "line", {class: "present", x1: x(axis.present), x2: x(axis.present), y1: plot.top, y2: plot.bottom});
}

// One scale for all curves, so that a steeper curve is a stronger input.
function drawCurves() {
    const curves = controls.slice(0, mostCurves).map(({svg, input}, index) => {
        const axis = axisOf(input, row[index]);
        const outputs = axis.points.map(([, value]) => predict(row.map((own, other) => other === index ? value : own)));
        return {svg, input, axis, outputs};
    });
    const heights = curves.flatMap(curve => curve.outputs)
                          .flatMap(output => [output[shown], ...(noise ? endsOf(output, shown) : [])])
                          .filter(Number.isFinite);
    const [low, high] = columns.softmax || !heights.length ? [0, 1] : [Math.min(...heights), Math.max(...heights)];
    const margin = 0.05 * (high - low) || 1;
    curves.forEach(curve => drawCurve(curve, low - margin, high + margin));
}

function showPrediction() {
    const outputs = predict(row);
    const likely = `${numberText(100 * columns.interval, 4)}% likely`;
    figures.forEach(({value, detail}, index) => {
        const target = columns.targets[index];
        if (!classes.length) {
            value.textContent = valueText(target, outputs[index]);
            detail.textContent = noise ? `${likely} between ${endsOf(outputs, index).map(end => valueText(target, end)).join(" and ")}` : "";
            return;
        }
        const chances = outputs.slice(0, classes.length);
        const chosen = columns.hasThreshold ? outputs[2] : chances.indexOf(Math.max(...chances));
        const set = classes.filter((_, level) => outputs[outputs.length - classes.length + level] === 1);
        value.textContent = chosen >= 0 ? `${classes[chosen]} · ${percentText(chances[chosen])}` : "–";
        detail.textContent = columns.interval ? `${likely} among: ${set.join(", ")}` : "";
    });
    const names = test => columns.inputs.filter((input, index) => !input.levels.length && test(input, row[index]))
                                        .map(input => input.name).join(", ");
    const missing = names((_, value) => Number.isNaN(value));
    const beyond = names((input, value) => !input.wraps && (value < input.low || value > input.high));
    const ground = document.getElementById("ground");
    ground.className = missing || beyond ? "warm" : "muted";
    ground.textContent = beyond ? `Beyond the trained range, so this is a guess: ${beyond}.`
        : missing ? `Taken as missing: ${missing}.`
        : "Each input is within its trained range. A combination that never occurred in the data is still a guess.";
}

let isDrawingDue = false;
function update() {
    showPrediction();
    if (!isDrawingDue)
        setTimeout(() => { isDrawingDue = false; drawCurves(); });
    isDrawingDue = true;
}

function addControl(input, index) {
    const card = add(document.getElementById("inputs"), "section", {class: "card"});
    const label = add(card, "label", {}, labelOf(input));
    const field = input.levels.length ? add(label, "select")
                                      : add(label, "input", input.isDate ? {type: "datetime-local", step: 1} : {type: "number", step: "any"});
    const svg = index < mostCurves && add(card, "svg", {viewBox: `0 0 ${plot.width} ${plot.height}`, role: "img",
                                                        "aria-label": `The prediction along ${input.name}`});
    input.levels.forEach((level, value) => add(field, "option", {value}, levelText(level)));
    const slider = input.levels.length ? null : add(card, "input", {type: "range", min: 0, max: 1, step: 0.002, "aria-label": input.name});
    const showInField = () => field.value = input.isDate ? dateText(row[index]) : row[index];
    const showOnSlider = () => slider && (slider.value = shareOf(input, row[index]));
    field.addEventListener("input", () => {
        row[index] = input.isDate ? Date.parse(field.value + "Z") / 1000 : parseFloat(field.value);
        showOnSlider();
        update();
    });
    slider?.addEventListener("input", () => {
        row[index] = valueAt(input, Number(slider.value));
        showInField();
        update();
    });
    showInField();
    showOnSlider();
    return {svg, input};
}

const figures = columns.targets.map(target => {
    const figure = add(document.getElementById("predictions"), "div", {}, labelOf(target));
    return {value: add(figure, "output"), detail: add(figure, "span", {class: "muted"})};
});
const curveNames = classes.length ? classes.map(level => `the probability of ${level}`) : columns.targets.map(labelOf);
if (curveNames.length > 1) {
    const choice = add(add(document.getElementById("predictions"), "label", {}, "The curves show "), "select");
    curveNames.forEach((name, value) => add(choice, "option", {value}, name));
    choice.value = shown;
    choice.addEventListener("input", () => { shown = Number(choice.value); update(); });
}
const controls = columns.inputs.map(addControl);
showPrediction();
drawCurves();
