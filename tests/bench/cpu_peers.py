"""FANN and scikit-learn, each with tanh and the best of its trainers for a close fit."""

import contextlib
import ctypes
import ctypes.util
import os
import pathlib
import time

import numpy as np
from curves import Curve
from problems import Problem

FANN_LIBRARY = os.environ.get("LEHR_FANN") or ctypes.util.find_library("floatfann")


def fann_curve(problem: Problem, seconds: float, seed: int, folder: pathlib.Path) -> Curve:
    """RPROP, FANN's default, which uses one core."""
    fann = ctypes.CDLL(FANN_LIBRARY)
    fann.fann_create_standard_array.restype = fann.fann_read_train_from_file.restype = ctypes.c_void_p
    fann.fann_train_epoch.restype = fann.fann_test_data.restype = ctypes.c_float
    inputs, targets, factor = problem.standardised()
    path = folder / "fann.data"
    np.savetxt(
        path, np.hstack([inputs, targets]), header=f"{len(inputs)} {inputs.shape[1]} {targets.shape[1]}", comments=""
    )
    data = ctypes.c_void_p(fann.fann_read_train_from_file(bytes(path)))
    widths = (ctypes.c_uint * len(problem.widths))(*problem.widths)
    network = ctypes.c_void_p(fann.fann_create_standard_array(len(widths), widths))
    linear, symmetric_sigmoid = 0, 5
    fann.fann_set_activation_function_hidden(network, symmetric_sigmoid)
    fann.fann_set_activation_function_output(network, linear)
    fann.fann_set_train_error_function(network, linear)
    ctypes.CDLL(None).srand(seed)
    fann.fann_randomize_weights(network, ctypes.c_float(-0.5), ctypes.c_float(0.5))

    curve: Curve = []
    start = time.perf_counter()
    while not curve or curve[-1][0] < seconds:
        error = fann.fann_train_epoch(network, data) * factor
        curve.append((time.perf_counter() - start, error))
    curve.append((curve[-1][0], min(error for _, error in curve)))
    fann.fann_destroy(network)
    fann.fann_destroy_train(data)
    return curve


def scikit_learn_curve(problem: Problem, seconds: float, seed: int) -> Curve:
    """L-BFGS with no weight decay and no tolerance, so that only the time or its line search stops it."""
    from sklearn.neural_network import MLPRegressor

    inputs, targets, factor = problem.standardised()
    curve: Curve = []

    class Watched(MLPRegressor):
        def _loss_grad_lbfgs(self, *arguments: object) -> object:
            loss, gradient = super()._loss_grad_lbfgs(*arguments)
            curve.append((time.perf_counter() - start, 2 * loss * factor))
            if curve[-1][0] > seconds:
                raise TimeoutError
            return loss, gradient

    limits = {"alpha": 0, "tol": 0, "max_iter": 10**8, "max_fun": 10**8}
    model = Watched(hidden_layer_sizes=problem.hidden, activation="tanh", solver="lbfgs", random_state=seed, **limits)
    start = time.perf_counter()
    with contextlib.suppress(TimeoutError):
        model.fit(inputs, targets.squeeze())
    return [*curve, (curve[-1][0], min(error for _, error in curve))]
