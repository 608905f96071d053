"""Chooses among the benchmarks of instances. docs/performance.md has the methods."""

import argparse
from pathlib import Path

from aarch64.counter import counting
from tools import built
from x86_64.figures import introduce_machine

from instances import mte, pku
from instances.scale import FULL, QUICK
from instances.servers import KINDS

ON_BOTH = ["calls", "memory", "structures", *KINDS]
PARTS = [*(f"pku-{name}" for name in ["syscalls", *ON_BOTH]), *(f"mte-{name}" for name in ON_BOTH)]


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument_group("instances").add_argument(
        "--quick", action="store_true", help="use very few, only to see that the parts work"
    )


def run_parts(bench: pku.Bench | mte.Bench, chosen: list[str]) -> None:
    names = [part.partition("-")[2] for part in chosen]
    for name in names:
        if name not in KINDS:
            getattr(bench, name)()
    # The servers share a table and a plot.
    if servers := [name for name in names if name in KINDS]:
        bench.servers(servers)


def measure(
    chosen: list[str], arguments: argparse.Namespace, cpuinfo: Path = Path("/proc/cpuinfo")
) -> None:
    build, scale = arguments.build, QUICK if arguments.quick else FULL
    on_pku = [part for part in chosen if part.startswith("pku-")]
    if on_pku and introduce_machine(on_pku, cpuinfo):
        run_parts(pku.Bench(build, scale, arguments.time), on_pku)
    if on_mte := [part for part in chosen if part.startswith("mte-")]:
        with counting(arguments.qemu, built(build, "bench/count.so")) as counter:
            run_parts(mte.Bench(build, scale, counter), on_mte)
        print("\nThese are QEMU's counts, not Arm timings.")
