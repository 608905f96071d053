"""Times instances on x86-64, and weighs them."""

import os
import statistics
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tools import built, one_core, run
from x86_64.figures import Timing, parse

from instances import plot
from instances.report import print_memory, print_table, verdict
from instances.scale import STRUCTURES, Scale
from instances.servers import KINDS, Server, clients_that_fit, serving

CHANGE_GOAL_NS = 30
CREATE_GOAL_NS = 10_000
MEMORY_GOAL = 8192
SERVER_GOAL = 1.03

RACE_MILLISECONDS = 500
SERVER_ROUNDS = 15
AT_ONCE = 16  # Clients that wait for a reply at the same time.
PIPELINE_DEPTH = 16


@contextmanager
def without_wakeup_preemption() -> Iterator[None]:
    """Lets the clients finish sending before a server on their core runs, and the reverse."""
    policy = os.sched_getscheduler(0)
    os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    try:
        yield
    finally:
        os.sched_setscheduler(0, policy, os.sched_param(0))


def race(plain: Server, protected: Server, bursts: int, rounds: int) -> tuple[float, Timing]:
    """Returns the nanoseconds of a client's turn at the plain server, and the other's timing."""

    def one_round() -> tuple[int, int]:
        before = plain.nanoseconds(), protected.nanoseconds()
        for _ in range(bursts):
            plain.serve(AT_ONCE)
            protected.serve(AT_ONCE)
        return plain.nanoseconds() - before[0], protected.nanoseconds() - before[1]

    # Memcached treats an item's first two fetches specially.
    for _ in range(2):
        one_round()
    times = [one_round() for _ in range(rounds)]
    lower, median, upper = statistics.quantiles(other / base for base, other in times)
    turn = statistics.median(base for base, _ in times) / (bursts * AT_ONCE)
    return turn, Timing(turn * median, median, (upper - lower) / 2)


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

    def _race_servers(self, name: str, clients: int) -> Iterator[tuple[str, int, float, Timing]]:
        kind = KINDS[name]
        programs = kind.programs(self._build, "x86_64")
        bursts = -(-max(clients, self._scale.turns) // AT_ONCE)
        rounds = max(3, round(SERVER_ROUNDS * self._time))
        with (
            one_core(),
            without_wakeup_preemption(),
            serving(kind, [str(programs[0])], clients) as plain,
            serving(kind, [str(programs[1])], clients) as protected,
        ):
            for label, workload in kind.workloads.items():
                for depth in 1, PIPELINE_DEPTH:
                    plain.choose(workload, depth)
                    protected.choose(workload, depth)
                    yield label, depth, *race(plain, protected, bursts, rounds)

    def servers(self, names: list[str]) -> None:
        cells: dict[str, dict[str, str]] = defaultdict(dict)
        ratios: dict[tuple[str, bool], dict[int, float]] = defaultdict(dict)
        counts = clients_that_fit(self._scale.clients, servers=2)
        if not counts:
            return
        for name in names:
            for clients in counts:
                for label, depth, turn, timing in self._race_servers(name, clients):
                    ratios[label, depth > 1][clients] = timing.ratio
                    cells[label + ", pipelined" * (depth > 1)][str(clients)] = (
                        f"{turn / depth / 1000:.2f} us {timing.ratio:.3f}+-{timing.spread:.3f}"
                    )
        title = "A server's processor time for a request: the plain build's, and the ratio"
        print_table(title, "clients", cells)
        worst = max(max(each.values()) for (_, pipelined), each in ratios.items() if not pipelined)
        print(f"The worst without pipelining is {verdict(worst, SERVER_GOAL, 'x', digits=3)}.")
        title = "pku: a server's processor time, over the plain build's"
        plot.save(self._build / "bench/pku-servers.svg", title, ratios, SERVER_GOAL)
