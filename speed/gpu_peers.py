"""Times pibench beside Triton and Numba on one GPU, in float, and prints the ratios.

    python3 speed/gpu_peers.py build/pibench

It needs torch, triton and numba-cuda. The peers are timed by the card's own clock, without compilation or
seeding, at the best of several launches. pibench's time is the whole job that `tune` picks, seeding included.
"""

import csv
import math
import statistics
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import numba_kernels
import torch
import triton_kernels

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
REPEATS = 5
MOST_STANDARD_ERRORS = 6  # chance does not part two estimates of one mean by so many

# A job runs on the card, and leaves partial sums in the tensor that it returns.
Job = Callable[[], torch.Tensor]


def least_seconds(job: Job) -> float:
    job()  # compiles it
    times = []
    for _ in range(REPEATS):
        start = torch.cuda.Event(enable_timing=True)
        stop = torch.cuda.Event(enable_timing=True)
        start.record()
        job()
        stop.record()
        stop.synchronize()
        times.append(float(start.elapsed_time(stop)) / 1000)
    return min(times)


def tune(pibench: str, samples: int, options: list[str]) -> list[dict[str, str]]:
    """Returns the winning row for each generator."""
    command = [pibench, "tune", "--kernel", "tuned", "--precision", "float", "--points", str(samples), "-o", "-"]
    output = subprocess.run(command + options, check=True, capture_output=True, text=True).stdout
    return [row for row in csv.DictReader(output.splitlines()) if "best" in row["experiment"].split()]


def check_same_mean(name: str, peer_mean: float, row: dict[str, str]) -> None:
    if name == "pi":
        mean = float(row["pi"]) / 4
        standard_error = math.sqrt(mean * (1 - mean) / float(row["points"]))
    else:
        mean = float(row["estimate"])
        standard_error = float(row["std_error"])
    if abs(peer_mean - mean) > MOST_STANDARD_ERRORS * math.sqrt(2) * standard_error:
        sys.exit(f"{name}: the peer's mean is {peer_mean}, but pibench's is {mean}")


def compare(pibench: str, name: str, peer: str, samples: int, jobs: list[Job]) -> float:
    """Prints one line, and returns pibench's best rate over the peer's."""
    peer_seconds = min(least_seconds(job) for job in jobs)
    options = [] if name == "pi" else ["--sampler", str(EXAMPLES / f"{name}.c"), "--math", "fast"]
    rows = tune(pibench, samples, options)
    check_same_mean(name, float(jobs[0]().double().sum()) / samples, rows[0])
    seconds = {row["rng"]: float(row["total_s"]) for row in rows}
    best_seconds = min(seconds.values())
    rates = [samples / each / 1e9 for each in (peer_seconds, best_seconds, seconds["philox"])]
    ratios = [peer_seconds / each for each in (best_seconds, seconds["philox"])]
    print(f"{name:10}{peer:8}", *(f"{rate:9.1f}" for rate in rates), *(f"{ratio:11.2f}x" for ratio in ratios))
    return ratios[0]


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    pibench = sys.argv[1]
    print(f"G samples a second on {torch.cuda.get_device_name()}. 'best' is pibench's best generator.")
    print(f"{'':18} {'peer':>9} {'best':>9} {'philox':>9} {'best/peer':>12} {'philox/peer':>12}")
    # Each size takes pibench 5 to 30 ms.
    sizes = {"european": 2**33, "gauss8": 2**31, "asian": 2**27}
    ratios = [compare(pibench, name, "Triton", n, triton_kernels.jobs(name, n)) for name, n in sizes.items()]
    ratios.append(compare(pibench, "slab", "Numba", 2**28, numba_kernels.slab_jobs(2**28)))
    print(f"Geometric mean of best/peer over the four samplers: {statistics.geometric_mean(ratios):.2f}x")
    compare(pibench, "pi", "Triton", 2**32, triton_kernels.jobs("pi", 2**32))


if __name__ == "__main__":
    main()
