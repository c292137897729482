"""examples/slab.c as a Numba user would write it. Triton has no loop that each lane leaves by itself."""
# mypy: allow-untyped-decorators

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy
import torch

setattr(numpy, "row_stack", numpy.vstack)  # noqa: B010 - numba-cuda imports this name, which NumPy 2.5 lacks
from numba import cuda, float32  # noqa: E402
from numba.cuda.random import create_xoroshiro128p_states  # noqa: E402
from numba.cuda.random import xoroshiro128p_uniform_float32 as uniform  # noqa: E402

THREADS = 2**18


@cuda.jit(fastmath=True)
def slab(states: Any, particles: int, crossed: Any) -> None:
    thread = cuda.grid(1)
    count = float32(0)
    for _ in range(particles):
        depth = float32(0)
        cosine = float32(1)
        while True:
            # Numba's uniform may be 0.
            depth -= cosine * math.log(max(uniform(states, thread), float32(1e-12)))
            if depth < 0 or depth > 5 or uniform(states, thread) > float32(0.95):
                break
            cosine = float32(2) * uniform(states, thread) - float32(1)
        count += float32(depth > 5)
    crossed[thread] = count


def launch(states: Any, particles: int, crossed: torch.Tensor, block: int) -> torch.Tensor:
    slab[THREADS // block, block](states, particles, cuda.as_cuda_array(crossed))
    return crossed


def slab_jobs(samples: int) -> list[Callable[[], torch.Tensor]]:
    """One job at several launches. `samples` is a power of two."""
    states = create_xoroshiro128p_states(THREADS, seed=1234)
    crossed = torch.zeros(THREADS, device="cuda")
    return [partial(launch, states, samples // THREADS, crossed, block) for block in (128, 256, 512)]
