"""Times instances on x86-64, and weighs them."""

import os
import statistics
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from typing import NamedTuple

from tools import built, one_core, run
from x86_64.figures import Timing, parse

from instances import plot
from instances.report import print_memory, print_table, verdict
from instances.scale import STRUCTURES, Scale
from instances.servers import KINDS, Kind, Server, clients_that_fit, serving

CHANGE_GOAL_NS = 30
CREATE_GOAL_NS = 10_000
MEMORY_GOAL = 8192
SERVER_GOAL = 1.03

RACE_MILLISECONDS = 500
SERVER_ROUNDS = 5  # For each start of the servers.
AT_ONCE = 16  # Clients that wait for a reply at the same time.
PIPELINE_DEPTH = 16


class Case(NamedTuple):
    workload: str
    depth: int  # Requests in a client's turn.


class Round(NamedTuple):
    turn: float  # Nanoseconds of a client's turn at the plain server.
    ratio: float  # The other server's time over that.


@contextmanager
def without_wakeup_preemption() -> Iterator[None]:
    """Lets the clients finish sending before a server on their core runs, and the reverse."""
    policy = os.sched_getscheduler(0)
    os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    try:
        yield
    finally:
        os.sched_setscheduler(0, policy, os.sched_param(0))


def race(plain: Server, other: Server, bursts: int) -> list[Round]:
    def one_round() -> Round:
        before = plain.nanoseconds(), other.nanoseconds()
        for _ in range(bursts):
            plain.serve(AT_ONCE)
            other.serve(AT_ONCE)
        base = plain.nanoseconds() - before[0]
        return Round(base / (bursts * AT_ONCE), (other.nanoseconds() - before[1]) / base)

    # Memcached treats an item's first two fetches specially.
    for _ in range(2):
        one_round()
    return [one_round() for _ in range(SERVER_ROUNDS)]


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
        """The nanoseconds in a timing are those of a request to the first program."""
        bursts = -(-max(clients, self._scale.turns) // AT_ONCE)
        rounds: dict[Case, list[Round]] = defaultdict(list)
        for _ in range(max(1, round(self._scale.starts * self._time))):
            with (
                one_core(),
                without_wakeup_preemption(),
                serving(kind, [str(programs[0])], clients) as plain,
                serving(kind, [str(programs[1])], clients) as other,
            ):
                for case in cases:
                    plain.choose(kind.workloads[case.workload], case.depth)
                    other.choose(kind.workloads[case.workload], case.depth)
                    rounds[case] += race(plain, other, bursts)
        timings = {}
        for case, each in rounds.items():
            lower, median, upper = statistics.quantiles(one.ratio for one in each)
            turn = statistics.median(one.turn for one in each)
            timings[case] = Timing(turn / case.depth, median, (upper - lower) / 2)
        return timings

    def servers(self, names: list[str]) -> None:
        cells: dict[str, dict[str, str]] = defaultdict(dict)
        ratios: dict[tuple[str, bool], dict[int, float]] = defaultdict(dict)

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
            cases = [Case(*each) for each in product(kind.workloads, [1, PIPELINE_DEPTH])]
            timings = self._race_servers(kind, (plain, protected), clients, cases)
            for (workload, depth), timing in timings.items():
                ratios[workload, depth > 1][clients] = timing.ratio
                show(workload + ", pipelined" * (depth > 1), clients, timing)
            # The method's own error.
            (control,) = self._race_servers(kind, (plain, plain), clients, cases[:1]).values()
            show(f"{cases[0].workload}, plain against plain", clients, control)
        title = "A server's processor time for a request: the plain build's, and the ratio"
        print_table(title, "clients", cells)
        worst = max(max(each.values()) for (_, pipelined), each in ratios.items() if not pipelined)
        print(f"The worst without pipelining is {verdict(worst, SERVER_GOAL, 'x', digits=3)}.")
        title = "pku: extra processor time for a server's request"
        plot.save(self._build / "bench/pku-servers.svg", title, ratios, SERVER_GOAL)
