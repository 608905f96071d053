"""Compares hive-scan's time for each byte of a large and of a small program of one shape."""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path

from tools import BenchError, built

from .shapes import SHAPES, Shape

PARTS = ["scan-time"]
# A quadratic scan would take this many times as long for each byte.
STEP = 8
# Sorting, and outgrowing the caches, stay below this.
LINEAR = 2
ROUNDS = 3


def seconds_to_scan(scanner: Path, shape: Shape, size: int, path: Path) -> float:
    """Returns the least processor time of several runs."""
    shape.make(size).write(path)
    command = [str(scanner), shape.option, str(path)]
    samples = []
    for _ in range(ROUNDS):
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != shape.status:
            raise BenchError(f"`{' '.join(command)}` ended with status {process.returncode}")
        samples.append(usage.ru_utime + usage.ru_stime)
    return min(samples)


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument_group("scanner").add_argument(
        "--scan-size", type=int, default=50, metavar="MB", help="the larger program (default 50)"
    )


def measure(_: list[str], arguments: argparse.Namespace) -> None:
    scanner = built(arguments.build, "bin/hive-scan")
    size = arguments.scan_size * 1_000_000
    print(f"\n{'CPU time to scan':32}{size / STEP / 1e6:8.2f} MB{size / 1e6:8.0f} MB   per byte")
    with tempfile.TemporaryDirectory() as work:
        path = Path(work, "program")
        for name, shape in SHAPES.items():
            small, large = (seconds_to_scan(scanner, shape, n, path) for n in (size // STEP, size))
            growth = large / small / STEP
            verdict = "linear" if growth <= LINEAR else "WORSE THAN LINEAR"
            print(f"{name:32}{small:9.2f} s{large:9.2f} s{growth:10.2f}x  {verdict}", flush=True)
