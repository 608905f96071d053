"""Runs a program under QEMU with the plugin in trace.c."""

import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from tools import BenchError, run

from aarch64.program import INSTRUCTION_SIZE


@dataclass(frozen=True)
class Sampling:
    """One window in every period, both measured in instructions."""

    period: int
    window: int
    seed: int


NO_SAMPLING = Sampling(period=0, window=0, seed=0)


@dataclass
class Trace:
    output: str
    executions: Counter[int] = field(default_factory=Counter)  # By address.
    windows: list[list[int]] = field(default_factory=list)  # Of addresses.

    def restricted_to(self, kept: set[int]) -> "Trace":
        """The trace without the instructions at any other address."""
        return Trace(
            self.output,
            Counter({address: self.executions[address] for address in kept}),
            [[address for address in window if address in kept] for window in self.windows],
        )


def addresses(start: str, length: str) -> range:
    end = int(start) + int(length) * INSTRUCTION_SIZE
    return range(int(start), end, INSTRUCTION_SIZE)


def require_plugins(qemu: str) -> None:
    if "-plugin" not in run(qemu, "-h"):
        raise BenchError(
            f"{qemu} cannot load the plugin that counts instructions. Statically "
            "linked builds, such as Debian 13's, never can. Run this on Debian 12, "
            "or pass --qemu a QEMU 7.2 configured with --enable-plugins."
        )


class Tracer:
    def __init__(self, qemu: str, plugin: Path) -> None:
        require_plugins(qemu)
        self._qemu = qemu
        self._plugin = plugin

    def trace(self, program: Path, arguments: list[str], sampling: Sampling) -> Trace:
        with tempfile.TemporaryDirectory(prefix="hive-bench-") as name:
            folder = Path(name)
            # QEMU splits the option at commas, which a build's path might hold.
            (folder / "trace.so").symlink_to(self._plugin)
            plugin = (
                f"./trace.so,out=trace,period={sampling.period},"
                f"window={sampling.window},seed={sampling.seed}"
            )
            qemu = [self._qemu, "-cpu", "max", "-plugin", plugin]
            trace = Trace(run(*qemu, program, *arguments, cwd=folder))
            lines = (folder / "trace").read_text().splitlines()

        for line in lines:
            match line.split():
                case ["window"]:
                    trace.windows.append([])
                case ["run", start, length]:
                    trace.windows[-1].extend(addresses(start, length))
                case ["block", start, length, count]:
                    for address in addresses(start, length):
                        trace.executions[address] += int(count)
                case _:
                    raise BenchError(f"the plugin wrote an unknown line: {line}")
        # The program's exit can cut the last window short.
        trace.windows = [w for w in trace.windows if len(w) == sampling.window]
        return trace
