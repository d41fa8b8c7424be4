// Runs inside an exported page. It reports the outputs for each row, or a fault as text.
function drive(name, names, rows) {
    const report = result => parent.document.querySelector("pre").append(JSON.stringify([name, result]) + "\n");
    const cards = [...document.querySelectorAll("main section")];
    if (cards.some((card, index) => card.querySelector("label").firstChild.data !== names[index]))
        return report("a name was changed");
    if (document.querySelectorAll("script").length !== 2 || !document.querySelector("svg .curve"))
        return report("the page has a stray script, or no curve");

    cards.forEach((card, index) => {
        const field = card.querySelector("select, input");
        const value = rows[0][index];
        field.value = field.type === "datetime-local" ? new Date(1000 * value).toISOString().slice(0, -1) : value;
        field.dispatchEvent(new Event("input"));
    });
    const shown = document.querySelector("output").textContent;
    const outputs = predict(rows[0]);
    const chances = outputs.slice(0, classes.length).map(chance => `· ${(100 * chance).toFixed(1)}%`);
    if (classes.length ? !chances.some(text => shown.endsWith(text))
                       : Math.abs(Number(shown) - outputs[0]) > 1e-4 * Math.abs(outputs[0]) || shown === "")
        return report(`it shows ${shown} for ${outputs}`);

    const slider = document.querySelector("input[type=range]");
    if (slider) {
        const index = cards.indexOf(slider.parentNode);
        slider.value = 0;
        slider.dispatchEvent(new Event("input"));
        if (Math.abs(shareOf(columns.inputs[index], row[index])) > 0.01 && columns.inputs[index].high > row[index])
            return report("the slider did not reach the lowest value");
    }
    report(rows.map(values => predict(values).map(String)));
}
