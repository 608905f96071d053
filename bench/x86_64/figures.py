"""Runs the timer, and prints its races as tables."""

import argparse
import math
import platform
import re
import statistics
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tools import built, run

from x86_64 import speedtest

ENTRY_GOAL = 1.5
LIBC_GOAL = 1.1


@dataclass(frozen=True)
class Timing:
    nanoseconds: float
    ratio: float  # The median, over the rounds, of its ratio to the race's baseline.
    spread: float  # Half of the distance between that ratio's quartiles.

    def __str__(self) -> str:
        return f"{self.ratio:.2f}+-{self.spread:.2f}"


Race = dict[str, Timing]  # By contender, baseline first. Empty if it was skipped.
Races = dict[tuple[str, str], Race]  # By row and column.


def parse(output: str) -> Races:
    races: Races = {}
    for line in output.splitlines():
        row, column, name, *numbers = line.split("\t")
        race = races.setdefault((row, column), {})
        if numbers:
            nanoseconds, lower, median, upper = map(float, numbers)
            race[name] = Timing(nanoseconds, median, (upper - lower) / 2)
    return races


def relative_to(races: Races, baseline: str) -> Races:
    """The races, as if another contender had been their baseline."""

    def rebase(timing: Timing, base: Timing) -> Timing:
        ratio = timing.ratio / base.ratio
        spread = ratio * math.hypot(timing.spread / timing.ratio, base.spread / base.ratio)
        return Timing(timing.nanoseconds, ratio, spread)

    return {
        place: {name: rebase(timing, race[baseline]) for name, timing in race.items()}
        for place, race in races.items()
    }


def verdict(ratio: float, goal: float) -> str:
    return f"{ratio:.2f}x, which {'meets' if ratio <= goal else 'MISSES'} the goal of {goal}x"


def print_grid(title: str, races: Races) -> None:
    rows, columns = (list(dict.fromkeys(names)) for names in zip(*races, strict=True))
    width = max(map(len, rows))
    print(f"\n{title}\n{'bytes':{width}}" + "".join(f"{column:>14}" for column in columns))
    for row in rows:
        cells = (races[row, column].get("domain", "skipped") for column in columns)
        print(f"{row:{width}}" + "".join(f"{cell!s:>14}" for cell in cells))

    ratios = {place: race["domain"].ratio for place, race in races.items() if race}
    if len(ratios) < len(races):
        print("Skipped: two cores were not free at once.")
    # The name of a column of mixed sizes is their range.
    for kind, is_mixed in (("mixed", True), ("fixed", False)):
        if chosen := [r for (_, column), r in ratios.items() if ("-" in column) == is_mixed]:
            mean = verdict(statistics.geometric_mean(chosen), LIBC_GOAL)
            over = sum(ratio > LIBC_GOAL for ratio in chosen)
            print(f"Geometric mean of {kind} sizes: {mean}; {over} of {len(chosen)} are over it.")


def print_gates(races: Races) -> None:
    (race,) = races.values()
    print("\nAn empty call, against two bare wrpkru")
    for name, timing in race.items():
        print(f"{name:24}{timing.nanoseconds:10.1f} ns{timing!s:>16}")
    print(f"An entry call: {verdict(race['entry call'].ratio, ENTRY_GOAL)}.")


def print_host(races: Races) -> None:
    print("\nHost code that enters no domain, against the plain build")
    for (row, _), race in races.items():
        plain, protected = race["plain"], race["protected"]
        print(f"{row:24}{plain.nanoseconds:10.1f} ns{protected.nanoseconds:12.1f} ns  {protected}")


def print_heap(races: Races, threads: str = "one thread") -> None:
    print_grid(f"malloc and free in {threads}, against glibc's", races)
    print_grid("The same, against glibc's with memset before free", relative_to(races, "wiping"))


# How many milliseconds each of a part's races lasts, and what prints them.
TABLES: dict[str, tuple[float, Callable[[Races], None]]] = {
    "gates": (1000, print_gates),
    "host": (300, print_host),
    "heap": (150, print_heap),
    "threads": (300, lambda races: print_heap(races, "two threads at once")),
    "strings": (50, lambda races: print_grid("mem* and str*, against glibc's", races)),
}
SPEEDTESTS = {"sqlite": speedtest.measure, "integrity": speedtest.measure_integrity}
PARTS = [*TABLES, *SPEEDTESTS]


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument_group("x86-64").add_argument(
        "--time", type=float, default=1, metavar="FACTOR", help="sample for this many times as long"
    )


def introduce_machine(chosen: list[str], cpuinfo: Path) -> bool:
    """Returns whether it can run the chosen parts."""
    cpu = cpuinfo.read_text()
    if "ospke" not in cpu.split():
        print(f"x86-64: skipped {', '.join(chosen)}: this machine has no protection keys")
        return False
    model = re.search(r"model name\s*: (.*)", cpu)
    print(f"x86-64: {model[1] if model else 'unknown model'}, {' '.join(platform.libc_ver())}")
    print("A ratio is the median of many rounds, and +- is half of the range between quartiles.")
    return True


def measure(
    chosen: list[str], arguments: argparse.Namespace, cpuinfo: Path = Path("/proc/cpuinfo")
) -> None:
    if not introduce_machine(chosen, cpuinfo):
        return
    for part in chosen:
        if part in SPEEDTESTS:
            SPEEDTESTS[part](arguments.build, arguments.time)
            continue
        timer = built(arguments.build, "bench/x86_64/timer")
        peer = built(arguments.build, "bench/x86_64/peer")
        milliseconds, print_table = TABLES[part]
        print_table(parse(run(timer, peer, part, str(milliseconds * arguments.time))))
