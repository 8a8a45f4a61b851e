"""Benchmark: Programs.scala on stock netlib and with ferroblas, beside the same in NumPy.

The arguments are the `java` to run, the programs' class path and our jar.
"""

import math
import subprocess
import sys
import timeit
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

MODULUS = 1_000_003
RUNS = 4

Program = Callable[[], Any]


def data(rows: int, cols: int) -> NDArray[Any]:
    at = np.arange(rows * cols).reshape(cols, rows).T % MODULUS
    return np.asarray((at * at % MODULUS * at + 7919 * at) % MODULUS / MODULUS - 0.5)


def gaussian_process() -> Program:
    n = 3000
    points, targets = data(n + 500, 8), data(n, 1)

    def run() -> object:
        squares = (points * points).sum(axis=1)
        kernel = np.exp(
            points @ points[:n].T - 0.5 * squares[:, None] - 0.5 * squares[:n]
        )
        known = kernel[:n] + np.eye(n) * 0.1
        covariance, across = (known + known.T) * 0.5, kernel[n:].T
        solved = np.linalg.solve(covariance, np.hstack([targets, across]))
        diagonal = np.diag(np.linalg.cholesky(covariance))
        likelihood = -0.5 * targets[:, 0] @ solved[:, 0] - np.log(diagonal).sum()
        return (
            likelihood
            + (across.T @ solved[:, 0]).sum()
            - (across * solved[:, 1:]).sum()
        )

    return run


def kalman_filter() -> Program:
    states, seen = 200, 60
    move, observe, measured = (
        data(states, states) * 0.2,
        data(seen, states),
        data(seen, 300),
    )
    identity, noise = np.eye(states), np.eye(seen)

    def run() -> object:
        x: NDArray[Any] = np.zeros(states)
        p: NDArray[Any] = identity
        for measurement in measured.T:
            x, p = move @ x, move @ p @ move.T + identity
            gain = p @ observe.T @ np.linalg.inv(observe @ p @ observe.T + noise)
            x, p = (
                x + gain @ (measurement - observe @ x),
                (identity - gain @ observe) @ p,
            )
        return x.sum() + np.trace(p)

    return run


def eigenvalues() -> Program:
    samples = data(2000, 1500)
    return lambda: np.linalg.eigh(samples.T @ samples)[0].max()


def singular_values() -> Program:
    a = data(1500, 1000)
    return lambda: np.linalg.svd(a, full_matrices=False)[1].sum()


def pseudo_inverse() -> Program:
    a = data(1200, 800)
    return lambda: np.trace(np.linalg.pinv(a) @ a)


def in_breeze(*options: str) -> list[list[str]]:
    java, class_path = sys.argv[1:3]
    command = [
        java,
        "-Xmx4g",
        *options,
        "-cp",
        class_path,
        "dev.ferroblas.bench.Programs",
    ]
    output = subprocess.run(
        command, check=True, stdout=subprocess.PIPE, text=True
    ).stdout
    # netlib prints a line of its own when it finds no library.
    return [line.split(",") for line in output.splitlines() if line.count(",") == 2]


def main() -> None:
    programs = [
        gaussian_process,
        kalman_filter,
        eigenvalues,
        singular_values,
        pseudo_inverse,
    ]
    # Where the system has a BLAS, netlib would find it.
    stock = in_breeze(
        *(f"-Ddev.ludovic.netlib.{api}.nativeLib=none" for api in ["blas", "lapack"])
    )
    ours = in_breeze(f"-javaagent:{sys.argv[3]}", "-Dferroblas.strict=true")
    print("| Program | Stock, s | ferroblas, s | NumPy, s | Over stock | Over NumPy |")
    print("|---|--:|--:|--:|--:|--:|")
    for prepare, (name, *without), (_, *served) in zip(
        programs, stock, ours, strict=True
    ):
        program = prepare()
        expected = float(program())
        for _, result in [without, served]:
            if not math.isclose(float(result), expected, rel_tol=1e-8):
                raise SystemExit(
                    f"{name} gave {result} in Breeze, but {expected} in NumPy"
                )
        slow, fast = float(without[0]), float(served[0])
        peer = min(timeit.repeat(program, number=1, repeat=RUNS))
        times = f"{slow:.2f} | {fast:.2f} | {peer:.2f}"
        print(f"| {name} | {times} | {slow / fast:.1f} | {peer / fast:.2f} |")


if __name__ == "__main__":
    main()
