#!/usr/bin/env python3
"""Measures what protection costs, as ratios to baselines in the same run.

x86-64 is timed natively, and AArch64 is counted under QEMU and modelled.
docs/performance.md has the methods.
"""

import argparse
import sys
from pathlib import Path

import aarch64.figures
import cca.figures
import compile_time
import https.figures
import instances.figures
import parsers.figures
import recovery.figures
import scanner.figures
import x86_64.figures
from tools import BenchError

GROUPS = {
    "x86_64": x86_64.figures,
    "aarch64": aarch64.figures,
    "instances": instances.figures,
    "recovery": recovery.figures,
    "cca": cca.figures,
    "parsers": parsers.figures,
    "https": https.figures,
    "compile": compile_time,
    "scanner": scanner.figures,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, metavar="BUILD_DIR")
    listing = "; ".join(f"{name} or its {', '.join(group.PARTS)}" for name, group in GROUPS.items())
    parser.add_argument(
        "--only",
        action="append",
        choices=[word for name, group in GROUPS.items() for word in (name, *group.PARTS)],
        metavar="PART",
        help=f"measure only this, and may be repeated: {listing}",
    )
    for group in GROUPS.values():
        group.add_options(parser)
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    only = arguments.only or list(GROUPS)
    for name, group in GROUPS.items():
        if chosen := [part for part in group.PARTS if name in only or part in only]:
            group.measure(chosen, arguments)


if __name__ == "__main__":
    try:
        main()
    except BenchError as error:
        sys.exit(f"bench: {error}")
