"""Estimates a trace's cycles from its windows, with llvm-mca."""

import math
import os
import re
import statistics
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path

from tools import BenchError, run

from aarch64.program import Program
from aarch64.tracer import Trace

TRIPLE = "aarch64-linux"
TARGET = ["-mcpu=neoverse-v2", "-mattr=+mte"]

# Each window starts on an empty pipeline. Its first instructions, more than the
# model's reorder buffer holds, only fill it and are not counted.
WARM_UP = 400

# Bounds llvm-mca's memory.
WINDOWS_PER_RUN = 25

# The model has no entry for LSE atomics, which gates use, so they count as loads.
ATOMIC = re.compile(r"^(?:swp|casp?|(?:ld|st)(?:add|clr|eor|set|[su]m..))a?l?[bh]?\t.*?(\w+), \[")


@dataclass(frozen=True)
class Cycles:
    by_address: dict[int, float]
    relative_error: float  # The standard error of their sum.


def disassemble(llvm: Path, program: Program, addresses: set[int]) -> dict[int, str]:
    ordered = sorted(addresses)
    encoded = "\n".join(" ".join(map(hex, program.instruction_at(address))) for address in ordered)
    command = [f"-triple={TRIPLE}", *TARGET, "--disassemble"]
    listing = run(llvm / "llvm-mc", *command, stdin=encoded)
    lines = re.findall(r"^\t([a-z].*?) *(?://.*)?$", listing, re.MULTILINE)
    if len(lines) != len(ordered):
        raise BenchError("llvm-mc could not decode every executed instruction")
    return {a: ATOMIC.sub(r"ldr \1, [", line) for a, line in zip(ordered, lines, strict=True)}


def retire_times(llvm: Path, windows: list[list[str]]) -> list[list[int]]:
    """The cycle in which each instruction of each window retires."""
    source = "".join(
        "# LLVM-MCA-BEGIN\n" + "\n".join(window) + "\n# LLVM-MCA-END\n" for window in windows
    )
    report = run(
        llvm / "llvm-mca",
        f"-mtriple={TRIPLE}",
        *TARGET,
        "-iterations=1",
        # The default, 100, stands for a callee that the trace already contains.
        "-call-latency=1",
        "-all-views=false",
        "-timeline",
        "-timeline-max-cycles=0",
        "-json",
        stdin=source,
    )
    times = [int(cycle) for cycle in re.findall(r'"CycleRetired": (\d+)', report)]
    if len(times) != sum(map(len, windows)):
        raise BenchError("llvm-mca did not time every instruction")
    remaining = iter(times)
    return [list(islice(remaining, len(window))) for window in windows]


def model_cycles(llvm: Path, program: Program, trace: Trace) -> Cycles:
    """Charges each cycle to the instruction whose retirement it waited for."""
    windows = [window for window in trace.windows if len(window) > WARM_UP]
    if len(windows) < 2:
        raise BenchError("the run is too short to sample")
    text = disassemble(llvm, program, set().union(*windows))
    listings = [[text[address] for address in window] for window in windows]
    batches = [listings[i : i + WINDOWS_PER_RUN] for i in range(0, len(listings), WINDOWS_PER_RUN)]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        timed = list(chain.from_iterable(pool.map(partial(retire_times, llvm), batches)))

    sampled: dict[int, int] = defaultdict(int)
    for window, times in zip(windows, timed, strict=True):
        for i in range(WARM_UP, len(window)):
            sampled[window[i]] += times[i] - times[i - 1]

    cycles = [times[-1] - times[WARM_UP - 1] for times in timed]
    lengths = [len(window) - WARM_UP for window in windows]
    rate = sum(cycles) / sum(lengths)
    residuals = [c - rate * length for c, length in zip(cycles, lengths, strict=True)]
    scale = trace.executions.total() / sum(lengths)
    return Cycles(
        {address: count * scale for address, count in sampled.items()},
        statistics.stdev(residuals) * math.sqrt(len(windows)) / sum(cycles),
    )
