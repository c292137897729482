#!/usr/bin/env python3
"""Times four of the example samplers in NumPy, and pibench's `tuned` beside them, on one core in float.

NumPy gets its quickest bit generator and array length, and works in place. Each rate is from the least
time of several short runs, which is how `pibench speed` times its own.
"""

import argparse
import csv
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Sampler = Callable[[np.random.Generator, int], Floats]

ROOT = Path(__file__).resolve().parent.parent
BIT_GENERATORS = (np.random.PCG64, np.random.PCG64DXSM, np.random.SFC64)
LENGTHS = (2048, 8192, 32768, 131072)
RUNS = 7
STEPS = 64  # of asian.c and heston.c
SEED = 1234
# The two sides' estimates are independent, and differ by this many errors once in two million.
MOST_ERRORS_APART = 5
CHECKED_SAMPLES = 200_000


def call_payoff(prices: Floats) -> Floats:
    prices -= 100
    np.maximum(prices, 0, out=prices)
    return prices


def european(rng: np.random.Generator, count: int) -> Floats:
    x = rng.standard_normal(count, dtype=np.float32)
    x *= 0.2
    x += 0.03
    np.exp(x, out=x)
    x *= 100
    return call_payoff(x)


def gauss8(rng: np.random.Generator, count: int) -> Floats:
    d = rng.random((8, count), dtype=np.float32)
    d -= 0.5
    squares: Floats = np.einsum("ij,ij->j", d, d)
    squares *= -4
    np.exp(squares, out=squares)
    return squares


def asian(rng: np.random.Generator, count: int) -> Floats:
    price = np.full(count, 100, dtype=np.float32)
    total = np.zeros(count, dtype=np.float32)
    growth = np.empty(count, dtype=np.float32)
    for _ in range(STEPS):
        rng.standard_normal(dtype=np.float32, out=growth)
        growth *= 0.025
        growth += 0.00047
        np.exp(growth, out=growth)
        price *= growth
        total += price
    total /= STEPS
    return call_payoff(total)


def heston(rng: np.random.Generator, count: int) -> Floats:
    x = np.zeros(count, dtype=np.float32)
    variance = np.full(count, 0.04, dtype=np.float32)
    normals = np.empty((2, count), dtype=np.float32)
    z, w = normals
    v, spread = np.empty((2, count), dtype=np.float32)
    for _ in range(STEPS):
        rng.standard_normal(dtype=np.float32, out=normals)
        np.maximum(variance, 0, out=v)
        v *= 1 / STEPS
        np.sqrt(v, out=spread)
        normals *= spread
        x += z
        v *= 0.5
        x -= v
        # The variance gains 1.5 (0.04 - v) dt + 0.3 spread (-0.7 z + 0.714 w), and v now holds v dt / 2.
        z *= 0.3 * -0.7
        w *= 0.3 * 0.714
        v *= -3
        variance += z
        variance += w
        variance += v
        variance += 1.5 * 0.04 / STEPS
    np.exp(x, out=x)
    x *= 100
    return call_payoff(x)


SAMPLERS: tuple[Sampler, ...] = (european, gauss8, asian, heston)


def path_of(sampler: Sampler) -> str:
    return f"examples/{sampler.__name__}.c"


def rate_at(sampler: Sampler, rng: np.random.Generator, length: int) -> float:
    """In samples a second, with the two sums that an estimate and its error need."""
    least_s = float("inf")
    for _ in range(RUNS):
        start_s = time.thread_time()
        values = sampler(rng, length)
        values.sum()
        np.einsum("i,i->", values, values)  # dot would start BLAS's threads
        least_s = min(least_s, time.thread_time() - start_s)
    return length / least_s


def numpy_rate(sampler: Sampler) -> float:
    return max(
        rate_at(sampler, np.random.Generator(make_bits(SEED)), length)
        for make_bits in BIT_GENERATORS
        for length in LENGTHS
    )


def run_pibench(pibench: Path, *arguments: str) -> str:
    command = [str(pibench), *arguments, "--device", "cpu"]
    done = subprocess.run(
        command, cwd=ROOT, capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
    return done.stdout


def check_same_model(pibench: Path, sampler: Sampler) -> None:
    """Ends the program if NumPy's estimate and pibench's cannot be of the same thing."""
    output = run_pibench(
        pibench,
        "run",
        "--sampler",
        path_of(sampler),
        "--points",
        str(CHECKED_SAMPLES),
        "-o",
        "-",
    )
    row = next(csv.DictReader(output.splitlines()))
    estimate = float(row["estimate"])
    own = float(
        sampler(np.random.default_rng(SEED), CHECKED_SAMPLES).mean(dtype=np.float64)
    )
    error_of_difference = 2**0.5 * float(row["std_error"])
    if abs(own - estimate) > MOST_ERRORS_APART * error_of_difference:
        sys.exit(
            f"{path_of(sampler)} gives {estimate}, but its NumPy version gives {own}"
        )


def tuned_rate(pibench: Path, sampler: Sampler) -> tuple[float, str]:
    """The best generator's rate in float, in samples a second, and its name."""
    output = run_pibench(pibench, "speed", "--sampler", path_of(sampler))
    generators = re.search(r"tuned over scalar(.*)", output)
    rates = re.search(r"tuned, M/s(.*)\n", output)
    if not generators or not rates:
        sys.exit(f"cannot find tuned's rates in what pibench speed printed:\n{output}")
    # Each generator has a column for float and then one for double. The last column is their mean.
    in_float = zip(rates[1].split()[:-1:2], generators[1].split()[:-1:2])
    return max((1e6 * float(rate), name) for rate, name in in_float)


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Times NumPy and pibench's tuned on one core, in float."
    )
    parser.add_argument("pibench", nargs="?", type=Path, default=ROOT / "build/pibench")
    pibench: Path = parser.parse_args().pibench.resolve()
    if not pibench.is_file():
        sys.exit(f"{pibench} is not there; run make first")
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

    print(f"M samples a second on one core, in float, with NumPy {np.__version__}\n")
    print(f"{'sampler':<10}{'NumPy':>8}{'tuned':>8}  {'generator':<10}{'ratio':>6}")
    ratios = []
    for sampler in SAMPLERS:
        check_same_model(pibench, sampler)
        peer = numpy_rate(sampler)
        own, generator = tuned_rate(pibench, sampler)
        ratios.append(own / peer)
        print(
            f"{sampler.__name__:<10}{peer / 1e6:>8.3g}{own / 1e6:>8.3g}  {generator:<10}{own / peer:>6.2f}"
        )
    print(
        f"\nIn the geometric mean, tuned is {geometric_mean(ratios):.2f} times as fast as NumPy."
    )


if __name__ == "__main__":
    main()
