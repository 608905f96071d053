"""Counts what the cca monitor costs. docs/performance.md has the methods."""

import argparse
from collections import defaultdict
from pathlib import Path

from instances.report import print_table, verdict
from tools import built, run

PARTS = ["cca-calls", "cca-walks"]

ENTRY_GOAL, SWITCH_GOAL = 3500, 200
CALLS = [
    "host to domain",
    "domain to host",
    "domain to domain",
    "host to instance",
    "domain to instance",
    "domain to another GPT",
]
# Each with its baseline, which is the same work in the host.
FORWARDED = {
    "getppid": "getppid, plain",
    "write": "write, plain",
    "private fault": "fault, plain",
    "shared fault": "fault, plain",
}
# A record and an L0 table, and an L1 table for each of the machine's two GiB.
UNSHARED_GPT_KIB = 12 + 2 * 128


def add_options(parser: argparse.ArgumentParser) -> None:
    """It has none."""


def count(build: Path) -> dict[str, int]:
    machine = built(build, "bin/hive-vm"), "--arch=aarch64", "--count-instructions"
    program = built(build, "bench/aarch64/realm").resolve()
    output = run("env", "HIVE_OPTIONS=monitor=cca", *machine, program)
    rows = (line.split("\t") for line in output.splitlines())
    return {name: int(number) for name, number in rows}


def report_calls(counts: dict[str, int]) -> None:
    cells = {name: {"instructions": str(counts[name])} for name in CALLS}
    print_table("cca: an empty call and its return", "from and to", cells)
    for name, goal in [
        ("host to domain", ENTRY_GOAL),
        ("domain to domain", SWITCH_GOAL),
        ("domain to instance", SWITCH_GOAL),
    ]:
        print(f"From {name}: {verdict(counts[name], goal, '')}.")

    cells = {
        name: {
            "in the host": str(counts[plain]),
            "in a domain": str(counts[name]),
            "extra": str(counts[name] - counts[plain]),
            "ratio": f"{counts[name] / counts[plain]:.1f}x",
        }
        for name, plain in FORWARDED.items()
    }
    print_table("cca: system calls and page faults", "instructions", cells)

    instances, gpts = counts["instances"], counts["gpts"]
    print(
        f"\n{instances} instances have {gpts} GPTs, of {counts['gpt bytes'] / gpts / 1024:.0f} KiB"
        f" each ({UNSHARED_GPT_KIB} without shared tables),"
        f"\nand take {counts['other bytes'] / instances:.0f} bytes each besides."
        "\nThese are QEMU's counts, not Arm timings."
    )


def report_walks(build: Path) -> None:
    cells: dict[str, dict[str, str]] = defaultdict(dict)
    for line in run(built(build, "bench/walks")).splitlines():
        row, column, reads = line.split("\t")
        cells[row][column] = reads
    print_table("cca: memory references for a walk, modelled", "HPMP's measures", cells)


def measure(chosen: list[str], arguments: argparse.Namespace) -> None:
    if "cca-calls" in chosen:
        report_calls(count(arguments.build))
    if "cca-walks" in chosen:
        report_walks(arguments.build)
