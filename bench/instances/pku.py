"""Times instances on x86-64, and weighs them."""

from collections import defaultdict
from functools import partial
from itertools import product
from pathlib import Path

import plot
from tools import built, run
from x86_64.figures import Timing, parse

from instances.race import PIPELINE_DEPTH, Case, cases_of, race_servers
from instances.report import print_memory, print_table, verdict
from instances.scale import STRUCTURES, Scale
from instances.servers import KINDS, Kind, clients_that_fit, serving

CHANGE_GOAL_NS = 30
CREATE_GOAL_NS = 10_000
MEMORY_GOAL = 8192
SERVER_GOAL = 1.03

RACE_MILLISECONDS = 500


class Bench:
    def __init__(self, build: Path, scale: Scale, time: float) -> None:
        self._build, self._scale, self._time = build, scale, time

    def _run(self, part: str, instances: list[int]) -> str:
        program = built(self._build, "bench/x86_64/instances")
        return run(program, str(RACE_MILLISECONDS * self._time), part, *map(str, instances))

    def calls(self) -> None:
        races = parse(self._run("calls", self._scale.small))
        cells: dict[str, dict[str, str]] = defaultdict(dict)
        for (row, column), contenders in races.items():
            for name, timing in contenders.items():
                ratio = f"{timing!s:>13}" if row == "call" else " " * 13
                cells[name][column] = f"{timing.nanoseconds:.1f} ns{ratio}"
        print_table("Creating an instance, and selecting and entering one", "instances", cells)

        calls, creation = (races[row, str(self._scale.small[-1])] for row in ("call", "create"))
        added = calls["the next of 8"].nanoseconds - calls["an ordinary domain"].nanoseconds
        print(f"A change of instance adds {verdict(added, CHANGE_GOAL_NS, ' ns')}.")
        created = sum(timing.nanoseconds for timing in creation.values())
        print(f"Creation and first entry take {verdict(created, CREATE_GOAL_NS, ' ns')}.")

    def syscalls(self) -> None:
        instances = self._scale.small[-1]
        answer = self._run("system calls", [instances]).strip()
        outcome = "meets" if answer == "none" else "MISSES"
        print(f"\nSystem calls in going round {instances} instances, by seccomp: {answer}")
        print(f"That {outcome} the goal of none.")

    def memory(self) -> None:
        output = self._run("memory", self._scale.small)
        print_memory("Bytes that a small instance adds to the process", output, MEMORY_GOAL)

    def structures(self) -> None:
        cells: dict[str, dict[str, str]] = defaultdict(dict)
        for name in STRUCTURES:
            for (_, column), timings in parse(self._run(name, self._scale.structures)).items():
                cells[name][column] = (
                    f"{timings['plain'].nanoseconds:.0f} ns {timings['instances']}"
                )
        title = "A random query: its plain time, and the ratio in a random instance"
        print_table(title, "instances", cells)

    def _race_servers(
        self, kind: Kind, programs: tuple[Path, Path], clients: int, cases: list[Case]
    ) -> dict[Case, Timing]:
        first, second = (partial(serving, kind, [str(program)]) for program in programs)
        return race_servers((first, second), clients, cases, self._scale, self._time)

    def servers(self, names: list[str]) -> None:
        cells: dict[str, dict[str, str]] = defaultdict(dict)
        ratios: dict[tuple[str, str], dict[int, float]] = defaultdict(dict)

        def show(row: str, clients: int, timing: Timing) -> None:
            cells[row][str(clients)] = (
                f"{timing.nanoseconds / 1000:.2f} us {timing.ratio:.3f}+-{timing.spread:.3f}"
            )

        counts = clients_that_fit(self._scale.clients, servers=2)
        if not counts:
            return
        for name, clients in product(names, counts):
            kind = KINDS[name]
            plain, protected = kind.programs(self._build, "x86_64")
            cases = cases_of(kind.workloads, [1, PIPELINE_DEPTH])
            timings = self._race_servers(kind, (plain, protected), clients, cases)
            for case, timing in timings.items():
                ratios[case.name, "pipelined" * (case.depth > 1)][clients] = timing.ratio
                show(case.name + ", pipelined" * (case.depth > 1), clients, timing)
            # The method's own error.
            (control,) = self._race_servers(kind, (plain, plain), clients, cases[:1]).values()
            show(f"{cases[0].name}, plain against plain", clients, control)
        title = "A server's processor time for a request: the plain build's, and the ratio"
        print_table(title, "clients", cells)
        worst = max(max(each.values()) for (_, pipelined), each in ratios.items() if not pipelined)
        print(f"The worst without pipelining is {verdict(worst, SERVER_GOAL, 'x', digits=3)}.")
        title = "pku: extra processor time for a server's request"
        plot.save(self._build / "bench/pku-servers.svg", title, "clients", ratios, SERVER_GOAL)
