"""Times builds of SQLite's speedtest1 against each other."""

import os
import select
import signal
import statistics
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tools import BenchError, built, one_core, verify_hash

GOAL = 1.15
INTEGRITY_GOAL = 1.03
SIZE = 100  # speedtest1's default.
ROUNDS = 5
TURN_SECONDS = 0.02

PLAIN = "plain"
DOMAIN = "in a domain"
WASM = "through wasm2c"


class Runner:
    """A program that runs only when it is given a turn."""

    def __init__(self, command: list[str], output: Path) -> None:
        self._command, self._output = command, output
        redirect = (os.POSIX_SPAWN_OPEN, 1, output, os.O_WRONLY | os.O_CREAT, 0o600)
        self._pid = os.posix_spawn(command[0], command, os.environ, file_actions=[redirect])
        os.kill(self._pid, signal.SIGSTOP)
        self._ended = os.pidfd_open(self._pid)
        self.seconds: float | None = None  # Of processor time, once it has ended.

    def take_turn(self) -> None:
        os.kill(self._pid, signal.SIGCONT)
        if not select.select([self._ended], [], [], TURN_SECONDS)[0]:
            os.kill(self._pid, signal.SIGSTOP)
            return
        _, status, usage = os.wait4(self._pid, 0)
        self.seconds = usage.ru_utime + usage.ru_stime
        if code := os.waitstatus_to_exitcode(status):
            raise BenchError(f"`{' '.join(self._command)}` ended with status {code}")

    def verify_hash(self) -> str:
        return verify_hash(self._command[0], self._output.read_text())

    def close(self) -> None:
        if self.seconds is None:
            os.kill(self._pid, signal.SIGKILL)
            os.waitpid(self._pid, 0)
        os.close(self._ended)


def race(programs: dict[str, Path], size: int, on_disk: bool) -> dict[str, float]:
    """Runs them in turns, so that whatever slows the machine down slows them all."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir="/var/tmp")))
        runners = {}
        for number, (name, program) in enumerate(programs.items()):
            database = str(folder / f"{number}.db") if on_disk else ":memory:"
            command = [str(program), "--size", str(size), "--verify", database]
            runners[name] = Runner(command, folder / f"{number}.out")
            stack.callback(runners[name].close)
        while running := [runner for runner in runners.values() if runner.seconds is None]:
            for runner in running:
                runner.take_turn()
        baseline = next(iter(runners.values()))
        for name, runner in runners.items():
            if runner.verify_hash() != baseline.verify_hash():
                raise BenchError(f"speedtest1's verification hash is wrong {name}")
        return {name: runner.seconds or 0 for name, runner in runners.items()}


def compare(programs: dict[str, Path], on_disk: bool, time: float, goal: float) -> None:
    """The first is the baseline, and the goal is for DOMAIN."""
    baseline = next(iter(programs))
    rounds = max(1, round(ROUNDS * time))
    with one_core():
        results = [race(programs, SIZE, on_disk) for _ in range(rounds)]
    place = "on disk" if on_disk else "in memory"
    print(f"\nspeedtest1 --size {SIZE} --verify, {place}: processor time in {rounds} rounds")
    ratios = {name: [times[name] / times[baseline] for times in results] for name in programs}
    for name, each in ratios.items():
        seconds = statistics.median(times[name] for times in results)
        extremes = "" if name == baseline else f"  ({min(each):.3f} to {max(each):.3f})"
        print(f"{name:24}{seconds:8.2f} s{statistics.median(each):10.3f}x{extremes}")
    meets = statistics.median(ratios[DOMAIN]) <= goal
    print(f"SQLite in a domain {'meets' if meets else 'MISSES'} the goal of {goal}x.", flush=True)


def measure(build: Path, time: float) -> None:
    programs = {
        PLAIN: built(build, "examples/sqlite/x86_64/speedtest1-plain"),
        DOMAIN: built(build, "examples/sqlite/x86_64/speedtest1"),
    }
    wasm = {WASM: build / "bench/x86_64/speedtest1-wasm2c"}
    if not wasm[WASM].exists():
        print("\nSkipped wasm2c: it needs wabt 1.0.32 and wasi-libc.")
        wasm = {}
    compare(programs | wasm, False, time, GOAL)
    compare(programs, True, time, GOAL)


def measure_integrity(build: Path, time: float) -> None:
    names = {
        "with untyped calls": "speedtest1-untyped",
        DOMAIN: "speedtest1",
        "with host integrity too": "speedtest1-host-integrity",
    }
    programs = {name: built(build, f"examples/sqlite/x86_64/{f}") for name, f in names.items()}
    compare(programs, False, time, INTEGRITY_GOAL)
