"""Checks that Csmith's random programs print the same with and without protection.

A seed decides the program, its placement and the compiler's options. hive-cc and csmith are taken
from PATH. The files of a seed that fails are kept.
"""

import argparse
import functools
import itertools
import multiprocessing
import re
import resource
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
# Nearly every program that ends at all needs a few milliseconds.
PLAIN_SECONDS = 0.1
SECONDS = 300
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
VARIANTS: dict[str, list[tuple[str, ...]]] = {
    "aarch64": [
        (f"-fhive-masks={scheme}", *host)
        for host in ((), ("-fhive-mask-host",))
        for scheme in ("tuned", "bfxil")
    ],
    "x86_64": [("-pie",), ("-no-pie",), ("-static",), ("-static-pie",)],
}
LEVELS = ("-O0", "-O1", "-O2", "-O3", "-Os", "-Oz")
CONFIGURATIONS = list(itertools.product(PLACEMENTS, range(4), LEVELS))
# One step along every axis. It is coprime to the number of configurations, so all get their turn.
STRIDE = 24 + 12 + 6 + 1


@dataclass(frozen=True)
class Result:
    title: str  # The seed and the architecture.
    outcome: str
    options: str
    details: str = ""


class Failure(Exception):
    """A step went wrong."""


class OutOfTime(Failure):
    """A step used up its processor time."""


def run(command: list[str], folder: Path, seconds: float = SECONDS) -> str:
    """Returns what `command` prints, and logs it in `folder`."""

    def set_limits() -> None:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # The timer is finer, but only the limit reaches a program in the virtual machine.
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
        _, hard = resource.getrlimit(resource.RLIMIT_CPU)
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, hard))

    line = shlex.join(command)
    with (folder / "commands").open("a") as log:
        print(line, file=log)
    try:
        result = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=WALL_SECONDS,
            preexec_fn=set_limits,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise Failure(f"{line}: hung") from None
    if -result.returncode in (signal.SIGVTALRM, signal.SIGXCPU):
        raise OutOfTime(f"{line}: killed, with a limit of {seconds} s")
    if result.returncode:
        raise Failure(f"{line}: exit status {result.returncode}\n{result.stderr}")
    return result.stdout


class Case:
    """The program of one seed."""

    def __init__(self, seed: int, arguments: argparse.Namespace) -> None:
        self.seed = seed
        self.arguments = arguments
        self.folder: Path = arguments.folder / f"seed-{seed}"
        self.placement, self.variant, self.level = CONFIGURATIONS[
            seed * STRIDE % len(CONFIGURATIONS)
        ]

    def build(self, name: str, *options: str) -> str:
        # C lets the compiler assume that a loop ends, and some of Csmith's do not.
        common = ["-w", "-fno-finite-loops", f"-I{self.arguments.include}", "program.c"]
        run(["hive-cc", *options, *common, "-o", name], self.folder)
        return f"./{name}"

    def build_and_run(self, name: str, arch: str, *options: str) -> str:
        program = self.build(f"{name}-{arch}", f"--target={arch}", self.level, *options)
        return run([*shlex.split(self.arguments.runners[arch]), program], self.folder)

    @functools.cached_property
    def expected(self) -> str | None:
        """What the plain build prints, or None if it runs too long.

        Csmith's programs print the same on both architectures and at every level, so the cheapest
        build serves for all: this machine's, unoptimised.
        """
        source = run(
            ["csmith", "--seed", str(self.seed), *self.placement.csmith_options], self.folder
        )
        try:
            source = spread(source, self.seed) if self.placement.annotated else source
        except ValueError as error:
            raise Failure(f"cannot annotate: {error}") from None
        (self.folder / "program.c").write_text(source)
        program = self.build("plain", "-O0", "-DHIVE_DISABLE")
        try:
            output = run([program], self.folder, PLAIN_SECONDS)
        except OutOfTime:
            return None
        if not output.startswith("checksum = "):
            raise Failure(f"the plain build printed no checksum: {output!r}")
        return output

    def compare(self, arch: str, options: tuple[str, ...]) -> str:
        if self.expected is None:
            return "skipped"
        actual = self.build_and_run(
            "protected", arch, *self.placement.hive_options, *options, *self.arguments.option
        )
        if actual != self.expected:
            # The build that differs only in protection has the last word.
            expected = self.build_and_run("plain", arch, "-DHIVE_DISABLE")
            if actual != expected:
                raise Failure(f"expected {expected!r}, got {actual!r}")
        return "matched"

    def result(self, arch: str) -> Result:
        options = VARIANTS[arch][self.variant]
        described = " ".join([self.placement.name, self.level, *options])
        try:
            return Result(title(self.seed, arch), self.compare(arch, options), described)
        except Failure as failure:
            details = f"{failure}\nfiles are in {self.folder}\n"
            return Result(title(self.seed, arch), "failed", described, details)


def title(seed: int, arch: str) -> str:
    return f"seed {seed} on {arch}"


def try_seed(arguments: argparse.Namespace, work: tuple[int, list[str]]) -> list[Result]:
    seed, architectures = work
    case = Case(seed, arguments)
    shutil.rmtree(case.folder, ignore_errors=True)
    case.folder.mkdir()
    results = [case.result(arch) for arch in architectures]
    if all(result.outcome != "failed" for result in results):
        shutil.rmtree(case.folder)
    return results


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
        "--on",
        nargs=2,
        action="append",
        required=True,
        metavar=("ARCH", "COMMAND"),
        help="an architecture to test, and the command that runs its programs",
    )
    parser.add_argument("--jobs", type=int, default=1, help="how many seeds to try at once")
    parser.add_argument(
        "--resume", action="store_true", help="keep the last run's results, but for its failures"
    )
    parser.add_argument(
        "--include", type=Path, default="/usr/include/csmith", help="the folder with csmith.h"
    )
    parser.add_argument(
        "--option", action="append", default=[], help="an extra option for the protected build"
    )
    arguments = parser.parse_args()
    arguments.include = arguments.include.resolve()
    arguments.runners = dict(arguments.on)
    for arch in arguments.runners.keys() - VARIANTS.keys():
        parser.error(f"unknown architecture '{arch}'; choose from {', '.join(VARIANTS)}")
    if arguments.jobs < 1:
        parser.error("--jobs must be at least 1")
    for tool in ("csmith", "hive-cc"):
        if not shutil.which(tool):
            parser.error(f"{tool} is not on PATH")
    if not (arguments.include / "csmith.h").is_file():
        parser.error(f"csmith.h is not in {arguments.include}")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    journal = arguments.folder / "results"
    if not arguments.resume or not journal.exists():
        journal.write_text("")
    outcomes = dict(re.findall(r"^(.+?): .*: (matched|skipped)$", journal.read_text(), re.M))

    work = []
    for seed in arguments.seeds:
        if left := [arch for arch in arguments.runners if title(seed, arch) not in outcomes]:
            work.append((seed, left))
    with multiprocessing.Pool(arguments.jobs) as pool, journal.open("a") as log:
        for results in pool.imap_unordered(functools.partial(try_seed, arguments), work):
            for result in results:
                outcomes[result.title] = result.outcome
                line = f"{result.title}: {result.options}: {result.outcome}"
                print(line, file=log, flush=True)
                print(line, result.details, sep="\n", end="", flush=True)

    status = 0
    for arch in arguments.runners:
        counts = Counter(outcomes[title(seed, arch)] for seed in arguments.seeds)
        totals = (f"{counts[outcome]} {outcome}" for outcome in ("matched", "skipped", "failed"))
        print(f"{arch}: {', '.join(totals)}")
        # A run that compared nothing has shown nothing.
        if counts["failed"] or not counts["matched"]:
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
