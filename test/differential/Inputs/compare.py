"""Checks that Csmith's random programs print the same with and without protection.

A seed decides the program, its placement and the compiler's options. hive-cc, hive-run and csmith
are taken from PATH. The files of a seed that fails are kept.
"""

import argparse
import itertools
import re
import shlex
import shutil
import signal
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from spread import spread

# Limits are in processor time, so that a busy machine does not change which seeds are skipped.
PLAIN_SECONDS = 1
SECONDS = 120
# Only for a process that hangs without using the processor.
WALL_SECONDS = 1800


@dataclass(frozen=True)
class Placement:
    name: str
    csmith_options: tuple[str, ...] = ()
    hive_options: tuple[str, ...] = ()
    annotated: bool = False


PLACEMENTS = (
    Placement("whole", hive_options=("-fhive-domain=whole",)),
    Placement("values", csmith_options=("--no-pointers",), annotated=True),
    Placement(
        "pointers",
        # Whatever the first option says, Csmith takes the addresses of a local's fields.
        csmith_options=("--no-addr-taken-of-locals", "--no-structs", "--no-unions"),
        annotated=True,
    ),
)
HOSTS: tuple[tuple[str, ...], ...] = ((), ("-fhive-mask-host",))
SCHEMES = ("tuned", "bfxil")
LEVELS = ("-O0", "-O1", "-O2", "-O3", "-Os", "-Oz")
CONFIGURATIONS = list(itertools.product(PLACEMENTS, HOSTS, SCHEMES, LEVELS))
# One step along every axis. It is coprime to the number of configurations, so all get their turn.
STRIDE = 24 + 12 + 6 + 1


class Failure(Exception):
    """A step went wrong."""


class OutOfTime(Failure):
    """A step used up its processor time."""


def run(command: list[str], folder: Path, seconds: int = SECONDS) -> str:
    """Returns what `command` prints, and logs it in `folder`."""
    line = shlex.join(command)
    with (folder / "commands").open("a") as log:
        print(line, file=log)
    try:
        result = subprocess.run(
            ["prlimit", f"--cpu={seconds}", "--core=0", *command],
            cwd=folder,
            capture_output=True,
            errors="replace",
            timeout=WALL_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise Failure(f"{line}: hung") from None
    if result.returncode == -signal.SIGKILL:
        raise OutOfTime(f"{line}: killed, with a limit of {seconds} s")
    if result.returncode:
        raise Failure(f"{line}: exit status {result.returncode}\n{result.stderr}")
    return result.stdout


def compare(seed: int, folder: Path, arguments: argparse.Namespace) -> bool:
    """Returns False if the plain build runs too long to compare with."""
    placement, host, scheme, level = CONFIGURATIONS[seed * STRIDE % len(CONFIGURATIONS)]
    options = [f"-fhive-masks={scheme}", *host]
    print(f"seed {seed}: {placement.name} {level} {' '.join(options)}: ", end="", flush=True)

    source = run(["csmith", "--seed", str(seed), *placement.csmith_options], folder)
    try:
        (folder / "program.c").write_text(spread(source, seed) if placement.annotated else source)
    except ValueError as error:
        raise Failure(f"cannot annotate: {error}") from None

    build = ["hive-cc", "--target=aarch64", "-w", level, f"-I{arguments.include}", "program.c"]
    # C lets the compiler assume that a loop ends, and some of Csmith's do not.
    build.append("-fno-finite-loops")
    run([*build, "-DHIVE_DISABLE", "-o", "plain"], folder)
    try:
        expected = run(["hive-run", "./plain"], folder, PLAIN_SECONDS)
    except OutOfTime:
        return False
    if not expected.startswith("checksum = "):
        raise Failure(f"the plain build printed no checksum: {expected!r}")

    run([*build, *placement.hive_options, *options, *arguments.option, "-o", "protected"], folder)
    actual = run(["hive-run", "./protected"], folder)
    if actual != expected:
        raise Failure(f"expected {expected!r}, got {actual!r}")
    return True


def seed_range(text: str) -> range:
    match = re.fullmatch(r"(\d+)(?:-(\d+))?", text)
    if not match or not (seeds := range(int(match[1]), int(match[2] or match[1]) + 1)):
        raise argparse.ArgumentTypeError(f"'{text}' is not a seed or a range such as 1-100")
    return seeds


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to work")
    parser.add_argument("--seeds", type=seed_range, required=True, metavar="FIRST[-LAST]")
    parser.add_argument(
        "--include", type=Path, default="/usr/include/csmith", help="the folder with csmith.h"
    )
    parser.add_argument(
        "--option", action="append", default=[], help="an extra option for the protected build"
    )
    arguments = parser.parse_args()
    arguments.include = arguments.include.resolve()
    for tool in ("csmith", "hive-cc", "hive-run", "prlimit"):
        if not shutil.which(tool):
            parser.error(f"{tool} is not on PATH")
    if not (arguments.include / "csmith.h").is_file():
        parser.error(f"csmith.h is not in {arguments.include}")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    counts: Counter[str] = Counter()
    for seed in arguments.seeds:
        folder = arguments.folder / f"seed-{seed}"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        try:
            outcome = "matched" if compare(seed, folder, arguments) else "skipped"
        except Failure as failure:
            counts["failed"] += 1
            print(f"failed\n{failure}\nfiles are in {folder}", flush=True)
        else:
            counts[outcome] += 1
            print(outcome, flush=True)
            shutil.rmtree(folder)

    print(", ".join(f"{counts[outcome]} {outcome}" for outcome in ("matched", "skipped", "failed")))
    # A run that compared nothing has shown nothing.
    return 0 if counts["matched"] and not counts["failed"] else 1


if __name__ == "__main__":
    sys.exit(main())
