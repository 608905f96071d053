"""Compares the processor time that two servers take for the same requests."""

import os
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple

from tools import one_core
from x86_64.figures import Timing

from instances.scale import Scale
from instances.servers import Server, Workload

SERVER_ROUNDS = 5  # For each start of the servers.
AT_ONCE = 16  # Clients that wait for a reply at the same time.
PIPELINE_DEPTH = 16

# Starts a server with that many clients.
Start = Callable[[int], AbstractContextManager[Server]]


class Case(NamedTuple):
    name: str
    workload: Workload
    depth: int  # Requests in a client's turn.
    turns: int = 0  # In a round, if they are too slow for every client to have one.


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


def cases_of(workloads: dict[str, Workload], depths: list[int]) -> list[Case]:
    return [Case(*workload, depth) for workload in workloads.items() for depth in depths]


def race_servers(
    starts: tuple[Start, Start], clients: int, cases: list[Case], scale: Scale, time: float
) -> dict[Case, Timing]:
    """The nanoseconds in a timing are those of a request to the first server."""
    rounds: dict[Case, list[Round]] = defaultdict(list)
    for _ in range(max(1, round(scale.starts * time))):
        with (
            one_core(),
            without_wakeup_preemption(),
            starts[0](clients) as plain,
            starts[1](clients) as other,
        ):
            for case in cases:
                plain.choose(case.workload, case.depth)
                other.choose(case.workload, case.depth)
                turns = case.turns or max(clients, scale.turns)
                rounds[case] += race(plain, other, -(-turns // AT_ONCE))
    timings = {}
    for case, each in rounds.items():
        lower, median, upper = statistics.quantiles(one.ratio for one in each)
        turn = statistics.median(one.turn for one in each)
        timings[case] = Timing(turn / case.depth, median, (upper - lower) / 2)
    return timings
