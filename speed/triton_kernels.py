"""The examples as a Triton user would write them, using all four numbers of each Philox block."""
# mypy: allow-untyped-decorators

from collections.abc import Callable
from functools import partial

import torch
import triton
import triton.language as tl

LANES = 512  # in one program
PROGRAMS = 8192  # enough to fill any card several times


@triton.jit
def call_payoff(normal: tl.tensor) -> tl.tensor:
    return tl.maximum(100 * tl.exp(0.03 + 0.2 * normal) - 100, 0)


@triton.jit
def european(index: tl.tensor) -> tl.tensor:
    """The sum of four samples."""
    a, b, c, d = tl.randn4x(1234, index)
    return call_payoff(a) + call_payoff(b) + call_payoff(c) + call_payoff(d)


@triton.jit
def squared_distance(index: tl.tensor) -> tl.tensor:
    a, b, c, d = tl.rand4x(1234, index)
    return (a - 0.5) * (a - 0.5) + (b - 0.5) * (b - 0.5) + (c - 0.5) * (c - 0.5) + (d - 0.5) * (d - 0.5)


@triton.jit
def gauss8(index: tl.tensor) -> tl.tensor:
    return tl.exp(-4 * (squared_distance(2 * index) + squared_distance(2 * index + 1)))


@triton.jit
def growth(normal: tl.tensor) -> tl.tensor:
    return tl.exp(0.00047 + 0.025 * normal)


@triton.jit
def asian(index: tl.tensor) -> tl.tensor:
    price = tl.full(index.shape, 100, tl.float32)
    total = tl.zeros(index.shape, tl.float32)
    for block in range(16):
        a, b, c, d = tl.randn4x(1234, 16 * index + block)
        first = price * growth(a)
        second = first * growth(b)
        third = second * growth(c)
        price = third * growth(d)
        total += first + second + third + price
    return tl.maximum(total / 64 - 100, 0)


@triton.jit
def pi(index: tl.tensor) -> tl.tensor:
    """The hits among two points."""
    x, y, other_x, other_y = tl.rand4x(1234, index)
    return (x * x + y * y <= 1).to(tl.float32) + (other_x * other_x + other_y * other_y <= 1).to(tl.float32)


@triton.jit
def sum_samples(sums: tl.tensor, model: tl.constexpr, turns: tl.constexpr, lanes: tl.constexpr) -> None:
    total = tl.zeros([lanes], tl.float32)
    for turn in range(turns):
        total += model((tl.program_id(0) * turns + turn) * lanes + tl.arange(0, lanes))
    tl.store(sums + tl.program_id(0), tl.sum(total))


def launch(sums: torch.Tensor, model: object, turns: int, warps: int) -> torch.Tensor:
    sum_samples[(PROGRAMS,)](sums, model, turns, LANES, num_warps=warps)
    return sums


def jobs(name: str, samples: int) -> list[Callable[[], torch.Tensor]]:
    """One job at several launches. `samples` is a power of two."""
    models = {"european": (european, 4), "gauss8": (gauss8, 1), "asian": (asian, 1), "pi": (pi, 2)}
    model, samples_in_call = models[name]
    turns = samples // (samples_in_call * PROGRAMS * LANES)
    sums = torch.zeros(PROGRAMS, device="cuda")
    return [partial(launch, sums, model, turns, warps) for warps in (4, 8, 16)]
