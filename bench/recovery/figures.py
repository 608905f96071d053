"""Times rewinds and calls into sandboxes. docs/performance.md has the methods."""

import argparse
from collections import defaultdict
from pathlib import Path

from instances.report import print_table, verdict
from tools import built, run
from x86_64.figures import introduce_machine, parse

PARTS = ["rewinds"]

REWIND_GOAL = 1.5
RACE_MILLISECONDS = 2000
TITLES = {"rewind": "A call that faults and is rewound", "call": "A call that returns"}


def add_options(parser: argparse.ArgumentParser) -> None:
    """It has none but --time."""


def measure(
    chosen: list[str], arguments: argparse.Namespace, cpuinfo: Path = Path("/proc/cpuinfo")
) -> None:
    if not introduce_machine(chosen, cpuinfo):
        return
    program = built(arguments.build, "bench/x86_64/rewinds")
    races = parse(run(program, str(RACE_MILLISECONDS * arguments.time)))
    tables: dict[str, dict[str, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))
    for (row, column), race in races.items():
        for name, timing in race.items():
            tables[row][name][column] = f"{timing.nanoseconds:.0f} ns {timing}"
    for row, cells in tables.items():
        print_table(TITLES[row], "", cells)
    worst = max(race["an instance"].ratio for (row, _), race in races.items() if row == "rewind")
    print(f"A small instance's rewind takes {verdict(worst, REWIND_GOAL, 'x', digits=2)}.")
