"""Counts what instances execute on AArch64, under QEMU, and weighs them."""

import operator
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import plot
from aarch64.counter import Counter
from tools import built, run

from instances.report import print_memory, print_table
from instances.scale import STRUCTURES, Scale
from instances.servers import KINDS, Kind, clients_that_fit, serving

MEMORY_GOAL = 512


@dataclass(frozen=True)
class Count:
    """For one operation."""

    instructions: float
    system_calls: float
    hits: float | None = None
    misses: float | None = None

    def cells(self, plain: "Count | None" = None) -> dict[str, str]:
        cells = {"instructions": f"{self.instructions:.0f}"}
        if plain:
            cells["plain"] = f"{plain.instructions:.0f}"
            cells["ratio"] = f"{self.instructions / plain.instructions:.3f}x"
        cells["system calls"] = f"{self.system_calls:.2f}"
        if plain:
            cells["in plain"] = f"{plain.system_calls:.2f}"
        for name, number in ("hits", self.hits), ("misses", self.misses):
            cells[name] = "-" if number is None else f"{number:.2f}"
        return cells


class Bench:
    def __init__(self, build: Path, scale: Scale, counter: Counter) -> None:
        self._build, self._scale, self._counter = build, scale, counter

    def _run(self, part: str, instances: list[int]) -> str:
        program = built(self._build, "bench/aarch64/instances")
        return run(*self._counter.qemu, program, self._counter.file, part, *map(str, instances))

    def _count(self, part: str, instances: list[int]) -> dict[str, dict[str, Count]]:
        """By the number of instances, and then by contender."""
        counts: dict[str, dict[str, Count]] = defaultdict(dict)
        for line in self._run(part, instances).splitlines():
            _, column, name, *numbers = line.split("\t")
            counts[column][name] = Count(*map(float, numbers))
        return counts

    def calls(self) -> None:
        for instances, counts in self._count("calls", self._scale.small).items():
            title = f"Creating an instance, and selecting and entering one, with {instances} live"
            print_table(title, "", {name: count.cells() for name, count in counts.items()})

    def memory(self) -> None:
        title = "Bytes that a small instance adds to the emulator's process, which holds its tags"
        print_memory(title, self._run("memory", self._scale.small), MEMORY_GOAL)

    def structures(self) -> None:
        cells = {
            f"{name}, {instances}": counts["instances"].cells(counts["plain"])
            for name in STRUCTURES
            for instances, counts in self._count(name, self._scale.structures).items()
        }
        print_table("A random query in a random instance", "structure, instances", cells)

    def _count_server(self, kind: Kind, program: Path, clients: int) -> Iterator[Count]:
        """For each workload. One request is in flight, so none shares a system call."""
        requests = max(clients, self._scale.turns)
        with serving(kind, [*self._counter.qemu, str(program)], clients) as server:
            for workload in kind.workloads.values():
                server.choose(workload)
                # Memcached treats an item's first two fetches specially.
                for _ in range(2 * clients):
                    server.serve(1)
                old_tags = server.hits_and_misses()
                before = self._counter.read()
                for _ in range(requests):
                    server.serve(1)
                # Memcached's other threads wake by the clock, so their counts would not repeat.
                totals = list(self._counter.busiest_since(before))
                totals += map(operator.sub, server.hits_and_misses(), old_tags)
                yield Count(*(total / requests for total in totals))

    def servers(self, names: list[str]) -> None:
        results: dict[str, dict[int, tuple[Count, Count]]] = defaultdict(dict)
        counts = clients_that_fit(self._scale.clients, servers=1)
        if not counts:
            return
        for kind in (KINDS[name] for name in names):
            for clients in counts:
                plain, protected = (
                    list(self._count_server(kind, program, clients))
                    for program in kind.programs(self._build, "aarch64")
                )
                for label, base, count in zip(kind.workloads, plain, protected, strict=True):
                    results[label][clients] = base, count

        cells = {}
        ratios: dict[tuple[str, str], dict[int, float]] = defaultdict(dict)
        for label, by_clients in results.items():
            for clients, (base, count) in by_clients.items():
                cells[f"{label}, {clients}"] = count.cells(base)
                ratios[label, ""][clients] = count.instructions / base.instructions
        print_table("A request, in the thread that serves it", "request, clients", cells)
        title = "mte: a server's instructions outside the kernel, over the plain build's"
        plot.save(self._build / "bench/mte-servers.svg", title, "clients", ratios)
