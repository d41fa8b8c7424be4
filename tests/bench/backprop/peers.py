"""The jobs of backprop_bench in JAX or scikit-learn: peers.py jax|sklearn MNIST_FOLDER small|wide|table..."""

import gzip
import sys
import time

import numpy as np

# Hidden width, batch, epochs, optimiser, and whether the output is a tanh under squared error.
JOBS = {
    "small": (30, 64, 10, "sgd", True),
    "wide": (256, 256, 10, "adam", False),
    "table": (512, 256, 100, "sgd", False),
}
RATES = {"sgd": 0.05, "adam": 0.003}


def load(job, folder):
    """Training inputs and classes, then those to score, scaled as Lehr scales them."""
    if job == "table":
        x = np.random.default_rng(1).uniform(-(3**0.5), 3**0.5, (10240, 1024)).astype(np.float32)
        y = (x.sum(axis=1) > 0).astype(np.int32)
        return x, y, x, y

    def read(name, header):
        with gzip.open(f"{folder}/{name}-ubyte.gz") as file:
            return np.frombuffer(file.read(), np.uint8, offset=header)

    x, test = (read(f"{part}-images-idx3", 16).reshape(-1, 784) / np.float32(127.5) for part in ("train", "t10k"))
    mean = x.mean(axis=0)
    return x - mean, read("train-labels-idx1", 8), test - mean, read("t10k-labels-idx1", 8)


def run_sklearn(job, x, y, test):
    """scikit-learn has no output activation, so every job ends in a softmax."""
    from sklearn.neural_network import MLPClassifier

    width, batch, epochs, optimiser, _ = JOBS[job]
    model = MLPClassifier(
        (width,),
        activation="tanh",
        solver=optimiser,
        batch_size=batch,
        max_iter=epochs,
        alpha=0,
        learning_rate_init=RATES[optimiser],
        nesterovs_momentum=False,
        n_iter_no_change=epochs,
        random_state=1,
    )
    start = time.perf_counter()
    model.fit(x, y)
    return (time.perf_counter() - start) / model.n_iter_, model.predict(test)


def run_jax(job, x, y, test):
    """An epoch is one lax.scan under jit, in fp32. Compiling and shuffling are not timed; a partial batch is dropped."""
    import jax
    import jax.numpy as jnp

    jax.config.update("jax_default_matmul_precision", "highest")
    width, batch, epochs, optimiser, is_squared = JOBS[job]
    random = np.random.default_rng(1)
    classes, steps = int(y.max()) + 1, len(x) // batch
    weights = [
        jnp.asarray(array, jnp.float32)
        for rows, columns in ((x.shape[1], width), (width, classes))
        for array in (random.normal(0, rows**-0.5, (rows, columns)), np.zeros(columns))
    ]

    def outputs(w, inputs):
        return jnp.tanh(inputs @ w[0] + w[1]) @ w[2] + w[3]

    def loss(w, inputs, targets):
        if is_squared:
            return jnp.mean((jnp.tanh(outputs(w, inputs)) - targets) ** 2)
        return -jnp.sum(targets * jax.nn.log_softmax(outputs(w, inputs))) / batch

    def step(state, rows):
        w, means, squares, count = state
        value, slopes = jax.value_and_grad(loss)(w, *rows)
        rate = RATES[optimiser] * (1 + jnp.cos(jnp.pi * count / (epochs * steps))) / 2
        count += 1
        if optimiser == "sgd":
            moves = means = [0.9 * m + s for m, s in zip(means, slopes)]
        else:
            means = [0.9 * m + 0.1 * s for m, s in zip(means, slopes)]
            squares = [0.999 * q + 0.001 * s * s for q, s in zip(squares, slopes)]
            moves = [m / (1 - 0.9**count) / (jnp.sqrt(q / (1 - 0.999**count)) + 1e-8) for m, q in zip(means, squares)]
        return ([old - rate * move for old, move in zip(w, moves)], means, squares, count), value

    epoch = jax.jit(lambda state, batches: jax.lax.scan(step, state, batches))
    table = jnp.asarray(x), jax.nn.one_hot(y, classes)

    def shuffled():
        order = random.permutation(len(x))[: steps * batch].reshape(steps, batch)
        return jax.block_until_ready([part[order] for part in table])

    zeros = [jnp.zeros_like(array) for array in weights]
    state = (weights, zeros, zeros, jnp.zeros((), jnp.float32))
    jax.block_until_ready(epoch(state, shuffled()))
    seconds = 0.0
    for _ in range(epochs):
        batches = shuffled()
        start = time.perf_counter()
        state, _ = jax.block_until_ready(epoch(state, batches))
        seconds += time.perf_counter() - start
    return seconds / epochs, np.asarray(outputs(state[0], test).argmax(axis=1))


if __name__ == "__main__":
    peer, folder, *jobs = sys.argv[1:]
    for job in jobs:
        x, y, test, truth = load(job, folder)
        seconds, predicted = {"jax": run_jax, "sklearn": run_sklearn}[peer](job, x, y, test)
        print(
            f"{job}:{peer}: {1e3 * seconds:.2f} ms an epoch, {100 * np.mean(predicted == truth):.2f}% right", flush=True
        )
