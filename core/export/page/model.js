const sum = values => values.reduce((total, value) => total + value, 0);

// What a network's first layer reads: its direct inputs, its curves and its embeddings.
function firstLayerInputs(group, layer, u) {
    const values = group.direct_inputs ? group.direct_inputs.map(index => u[index]) : [...u];
    (group.curves || []).forEach(({input, knots, origin}, curve) => {
        values.push(sum(layer.curve_heights[curve].map((height, gap) => {
            const [from, to] = gap < origin ? [knots[gap + 1], knots[gap]] : [knots[gap], knots[gap + 1]];
            return height * Math.min(Math.max((u[input] - from) / (to - from), 0), 1);
        })));
    });
    (group.embeddings || []).forEach(({input, width}, embedding) => {
        for (let number = 0; number < width; ++number)
            values.push(u[input] > 0 ? layer.embeddings[embedding][(u[input] - 1) * width + number] : 0);
    });
    return layer.input_scales ? values.map((value, index) => value * layer.input_scales[index]) : values;
}

function runNetwork(group, layers, u) {
    return layers.reduce((values, layer, depth) => layer.weights.map((weights, unit) => {
        let total = 0;
        for (let index = 0; index < weights.length; ++index)
            total += weights[index] * values[index];
        return group.activations[depth](layer.scale * total + layer.biases[unit]);
    }), firstLayerInputs(group, layers[0], u));
}

function softmax(values) {
    const largest = Math.max(...values);
    const powers = values.map(value => Math.exp(value - largest));
    const total = sum(powers);
    return powers.map(power => power / total);
}

// From one row of inputs to its outputs, both in the order of the description. NaN is a missing value.
function predict(row) {
    const u = encode(row);
    let results = groups.flatMap(group => group.networks.map(layers => runNetwork(group, layers, u)));
    results = columns.softmax ? results.map(softmax) : results;
    const meanOf = measure => results[0].map((_, output) =>
        sum(results.map(result => measure(result[output], output))) / results.length);
    const means = meanOf(value => value);
    const spreads = [];
    if (noise) {
        const known = [...u, ...means];
        spreads.push(...meanOf((value, output) => (value - means[output]) ** 2));
        spreads.push(...runNetwork(noise, noise.networks[0], noiseInputs.map(index => known[index])));
    }
    return decode([...means, ...spreads]).map(value => u.every(Number.isFinite) ? value : NaN);
}
