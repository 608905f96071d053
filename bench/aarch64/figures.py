"""Compares SQLite's speedtest1 in one domain with its plain build.

Reports instructions counted under QEMU and cycles modelled by llvm-mca. They
are not Arm timings. docs/performance.md has the method.
"""

import argparse
import math
import sys
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from tools import BenchError, built, folder_of, verify_hash

from aarch64.model import model_cycles
from aarch64.program import Program, defined_functions
from aarch64.tracer import NO_SAMPLING, Sampling, Tracer

# Changing any of these makes new figures incomparable with earlier ones.
WORKLOAD = ["--size", "5", "--verify", "speedtest.db"]
PERIOD = 1_500_000
WINDOW = 2_000

BASELINE = "plain"
PROTECTED = ["default", "bfxil"]
ENTRY_CALLS = 10_000

PARTS = [*PROTECTED, "entry"]


@dataclass(frozen=True)
class Cost:
    """Instructions or cycles."""

    by_function: Mapping[str, float]
    own: float | None  # Of sqlite3.c and speedtest1.c, if that was measured.

    @property
    def total(self) -> float:
        return sum(self.by_function.values())


@dataclass(frozen=True)
class Result:
    verify_hash: str
    instructions: Cost
    cycles: Cost
    cycle_error: float
    windows: int


def by_function(costs: Mapping[int, float], program: Program) -> dict[str, float]:
    sums: dict[str, float] = defaultdict(float)
    for address, cost in costs.items():
        sums[program.function_at(address)] += cost
    return sums


class Bench:
    def __init__(self, build: Path, qemu: str) -> None:
        self._build = build.resolve()
        self._llvm = folder_of(self._build, "llvm")
        self._tracer = Tracer(qemu, built(self._build, "bench/trace.so"))

    def speedtest(self, variant: str, seed: int, breakdown: bool) -> Result:
        path = built(self._build, f"examples/sqlite/aarch64/speedtest1-{variant}")
        print(f"Tracing and modelling {path.name}...", file=sys.stderr)
        trace = self._tracer.trace(path, WORKLOAD, Sampling(PERIOD, WINDOW, seed))
        printed = verify_hash(path, trace.output)

        objects = built(self._build, f"{path}.objects").read_text().splitlines()
        functions = defined_functions(self._llvm, [Path(name) for name in objects])
        program = Program(self._llvm, path)
        own = trace.restricted_to(
            {address for address in trace.executions if program.function_at(address) in functions}
        )
        cycles = model_cycles(self._llvm, program, trace)
        # Cycles skid between callers and callees too much to be split by function.
        own_cycles = None
        if breakdown:
            own_cycles = sum(model_cycles(self._llvm, program, own).by_address.values())
        return Result(
            printed,
            Cost(by_function(trace.executions, program), own.executions.total()),
            Cost(by_function(cycles.by_address, program), own_cycles),
            cycles.relative_error,
            len(trace.windows),
        )

    def entry_call(self) -> float:
        """Instructions in one call. Start-up and exit cancel out."""
        program = built(self._build, "bench/aarch64/entry")
        fewer, more = (
            self._tracer.trace(program, [str(calls)], NO_SAMPLING).executions.total()
            for calls in (ENTRY_CALLS, 2 * ENTRY_CALLS)
        )
        return (more - fewer) / ENTRY_CALLS


def print_totals(results: dict[str, Result]) -> None:
    plain = results[BASELINE]
    print(f"\nspeedtest1 {' '.join(WORKLOAD)}")
    print(f"Verification hash of every build: {plain.verify_hash}\n")
    print(f"{'':8}{'instructions':>20}{'modelled cycles':>29}{'windows':>9}")
    for variant, result in results.items():
        instructions, cycles = result.instructions.total, result.cycles.total
        ratio = cycles / plain.cycles.total
        error = ratio * math.hypot(result.cycle_error, plain.cycle_error)
        spread = "" if result is plain else f"+-{error:.3f}"
        print(
            f"{variant:8}{instructions / 1e6:11.1f}M"
            f"{instructions / plain.instructions.total:7.3f}x"
            f"{cycles / 1e6:12.1f}M{ratio:7.3f}x{spread:>8}{result.windows:9}"
        )
    print("+- is one standard error of the sampling.")


def print_breakdown(results: dict[str, Result]) -> None:
    def row(label: str, cost: Cost, plain: Cost) -> None:
        if cost.own is not None and plain.own is not None:
            with_musl = (plain.total - plain.own + cost.own) / plain.total
            print(f"{label:22}{cost.own / plain.own:18.3f}x{with_musl:30.3f}x")

    plain = results[BASELINE]
    print("\n" + " " * 22 + "  SQLite's own code  all, with libc at musl's cost")
    for variant, result in results.items():
        if result is not plain:
            row(f"{variant} instructions", result.instructions, plain.instructions)
            row(f"{variant} cycles", result.cycles, plain.cycles)


def print_profile(variant: str, result: Result, plain: Result, rows: int) -> None:
    costs = (plain.instructions, result.instructions, plain.cycles, result.cycles)

    def cycles_in_either(name: str) -> float:
        return max(r.cycles.by_function.get(name, 0) for r in (plain, result))

    names = {*plain.instructions.by_function, *result.instructions.by_function}
    print(f"\n{'M instructions':>20}{'M modelled cycles':>20}")
    print(f"{BASELINE:>10}{variant:>10}" * 2 + "  function")
    for name in sorted(sorted(names), key=cycles_in_either, reverse=True)[:rows]:
        cells = (f"{cost.by_function.get(name, 0) / 1e6:10.2f}" for cost in costs)
        print(f"{''.join(cells)}  {name}")


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("AArch64")
    group.add_argument(
        "--profile",
        nargs="?",
        type=int,
        const=30,
        metavar="ROWS",
        help="also list the costliest functions",
    )
    group.add_argument(
        "--breakdown",
        action="store_true",
        help="also model SQLite's code without libc, which takes as long again",
    )
    group.add_argument("--seed", type=int, default=1, help="draw other samples, to check the error")
    group.add_argument("--qemu", default="qemu-aarch64", help="a QEMU 7.2 that can load plugins")


def measure(chosen: list[str], arguments: argparse.Namespace) -> None:
    bench = Bench(arguments.build, arguments.qemu)

    if variants := [variant for variant in PROTECTED if variant in chosen]:
        results = {
            v: bench.speedtest(v, arguments.seed, arguments.breakdown)
            for v in [BASELINE, *variants]
        }
        plain = results[BASELINE]
        for variant in variants:
            if results[variant].verify_hash != plain.verify_hash:
                raise BenchError(f"the {variant} build's verification hash is wrong")
        print_totals(results)
        print_breakdown(results)
        if arguments.profile:
            for variant in variants:
                print_profile(variant, results[variant], plain, arguments.profile)
    if "entry" in chosen:
        count = bench.entry_call()
        print(f"\nAn empty entry call, with its loop: {count:.0f} instructions")
    print("\nThese are QEMU's counts and llvm-mca's Neoverse V2 model, not Arm timings.")
