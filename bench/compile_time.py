"""Times hive-cc against Clang."""

import argparse
import os
import statistics
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tools import BenchError, built, folder_of

GOALS = {"x86_64": 1.15, "aarch64": 1.5}
# How far the cost of an entry may rise from the smallest size to the largest.
LINEAR = 1.25
ENTRY_COUNTS = (500, 1500, 5000)
PARTS = ["compile-small", "compile-sqlite", "compile-entries"]

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Times:
    plain: float
    hive: float

    @property
    def ratio(self) -> float:
        return self.hive / self.plain

    def __str__(self) -> str:
        return f"{self.plain:9.3f} s{self.hive:9.3f} s{self.ratio:7.2f}x"


def race(plain: Command, hive: Command, rounds: int) -> Times:
    """Returns the median CPU times, children included.

    The two run at once on one core, so that whatever slows the machine slows both.
    """
    core = {max(os.sched_getaffinity(0))}
    seconds: tuple[list[float], list[float]] = [], []
    for _ in range(rounds):
        started = [subprocess.Popen(command) for command in (plain, hive)]
        for process in started:
            os.sched_setaffinity(process.pid, core)
        for process, samples in zip(started, seconds, strict=True):
            _, process.returncode, usage = os.wait4(process.pid, 0)
            samples.append(usage.ru_utime + usage.ru_stime)
        if any(process.returncode for process in started):
            raise BenchError(f"`{' '.join(map(str, hive))}` or its baseline failed")
    return Times(*map(statistics.median, seconds))


class Compilers:
    """hive-cc and Clang for one architecture. Each step's output is the next one's input."""

    def __init__(self, build: Path, arch: str, work: Path) -> None:
        self.arch, self.work = arch, work
        self.hive: Command = [built(build, "bin/hive-cc"), f"--target={arch}"]
        self.clang: Command = [folder_of(build, "llvm") / "clang"]
        if arch == "aarch64":
            sysroot = built(build, "lib/hive/aarch64/sysroot")
            self.clang = [*self.clang, "--target=aarch64-linux-musl", f"--sysroot={sysroot}"]
            libraries = [sysroot / "lib" / name for name in ("crt1.o", "libclang_rt.builtins.a")]
            self.link_flags: Command = ["-static", "-nostdlib", *libraries, "-lc"]
        else:
            self.link_flags = []

    def compile(self, source: Path, flags: Command, placement: Command, rounds: int) -> Times:
        common = [*flags, "-w", "-c", source, "-o"]
        return race(
            [*self.clang, *common, self.work / "plain.o"],
            [*self.hive, *placement, *common, self.work / "hive.o"],
            rounds,
        )

    def link(self, rounds: int) -> Times:
        plain, hive = self.work / "plain", self.work / "hive"
        return race(
            [*self.clang, "-fuse-ld=lld", f"{plain}.o", *self.link_flags, "-o", plain],
            [*self.hive, f"{hive}.o", "-o", hive],
            rounds,
        )

    def show(self, row: str, times: Times, *, has_goal: bool = True) -> None:
        goal = GOALS[self.arch]
        verdict = f"  {'meets' if times.ratio <= goal else 'MISSES'} {goal}x" if has_goal else ""
        print(f"{row:44}{times}{verdict}", flush=True)


def measure_small(tools: Compilers, build: Path) -> None:
    hello = tools.work / "hello.c"
    hello.write_text('#include <stdio.h>\nint main(void) { puts("hello"); }\n')
    for where, placement in (("host", []), ("domain", ["-fhive-domain=d"])):
        tools.show(f"hello.c, {where}", tools.compile(hello, ["-O2"], placement, 21))
        tools.show(f"  its link, {where}", tools.link(11), has_goal=False)

    bearssl = folder_of(build, "bearssl")
    sources = sorted((bearssl / "src").glob("*/*.c"))[::10]
    flags = ["-O2", f"-I{bearssl}/inc", f"-I{bearssl}/src"]
    for where, placement in (("host", []), ("domain", ["-fhive-domain=d"])):
        each = [tools.compile(source, flags, placement, 1) for source in sources]
        total = Times(sum(times.plain for times in each), sum(times.hive for times in each))
        tools.show(f"{len(sources)} files of BearSSL, {where}", total)


def measure_sqlite(tools: Compilers, build: Path) -> None:
    source = folder_of(build, "sqlite") / "sqlite3.c"
    placement = ["-fhive-domain=db", "-fhive-entry=sqlite3_*"]
    for level, rounds in (("-O0", 3), ("-O2", 1)):
        tools.show(f"sqlite3.c {level}, domain", tools.compile(source, [level], placement, rounds))


def write_entries(path: Path, count: int) -> None:
    """Each entry has a variable and calls libc, and a table keeps all of them in the link."""
    lines = ["#include <string.h>"]
    for i in range(count):
        lines.append(f"static int v{i}; int e{i}(const char *s) {{ return v{i} += strlen(s); }}")
    lines.append(
        f"int (*const all[])(const char *) = {{{','.join(f'e{i}' for i in range(count))}}};"
    )
    lines.append("int main(int argc, char **argv) { return all[argc](*argv); }\n")
    path.write_text("\n".join(lines))


def measure_entries(tools: Compilers, _: Path) -> None:
    source = tools.work / "entries.c"
    costs: dict[str, list[float]] = {"compile": [], "link": []}
    # The machine's speed drifts between sizes, which only a ratio cancels. Clang's
    # time to compile grows with the entries; its time to link hardly does.
    for count in ENTRY_COUNTS:
        write_entries(source, count)
        compiled = tools.compile(source, ["-O2"], ["-fhive-domain=d", "-fhive-entry=e*"], 1)
        linked = tools.link(3)
        tools.show(f"{count} one-line entries", compiled)
        tools.show("  their link", linked, has_goal=False)
        costs["compile"].append(compiled.ratio)
        costs["link"].append(linked.ratio / count)
    for step, each in costs.items():
        growth = ", ".join(f"{cost / each[0]:.2f}" for cost in each)
        verdict = "linear" if each[-1] <= LINEAR * each[0] else "WORSE THAN LINEAR"
        print(f"Relative cost of an entry to {step}: {growth}: {verdict}")


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument_group("compile time").add_argument(
        "--target", choices=GOALS, action="append", help="time the compiler only for this"
    )


def measure(chosen: list[str], arguments: argparse.Namespace) -> None:
    build: Path = arguments.build
    steps = dict(zip(PARTS, (measure_small, measure_sqlite, measure_entries), strict=True))
    for arch in arguments.target or GOALS:
        if not (build / "lib/hive" / arch).exists():
            print(f"Compile time: skipped {arch}, which this build leaves out")
            continue
        with tempfile.TemporaryDirectory() as work:
            tools = Compilers(build, arch, Path(work))
            print(f"\n{'CPU time to compile for ' + arch:44}{'clang':>11}{'hive-cc':>11}")
            for part in chosen:
                steps[part](tools, build)
