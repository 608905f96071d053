"""Times and weighs nginx and Memcached. docs/performance.md has the method."""

import argparse
import statistics
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from instances import servers
from instances.race import PIPELINE_DEPTH, Case, Start, cases_of, race_servers
from instances.report import print_table, verdict
from instances.scale import FULL, QUICK, Scale
from instances.servers import KINDS, Exchange, Server
from tools import built
from x86_64.figures import introduce_machine

from parsers import nginx

PARTS = ["nginx-parser", "memcached-parser"]
TIME_GOAL = 1.03
MEMORY_GOAL = 1.01

CLIENTS = 75  # As in SDRaD's measurements of nginx.
FILL_VALUE = bytes(1024)


@dataclass(frozen=True)
class Subject:
    name: str
    # By build, ending with the one that lacks only the sandbox and the one that has it.
    timed: dict[str, Start]
    weighed: dict[str, Start]
    cases: list[Case]
    loads: dict[str, Callable[[Server], None]]  # Each comes before a weighing, in order.


def serve_everyone(cases: list[Case], server: Server) -> None:
    for case in cases:
        server.choose(case.workload, case.depth)
        server.serve(CLIENTS)


def store_value(item: int, client: int) -> Exchange:
    request = b"set %d.%d 0 0 %d\r\n%b\r\n" % (client, item, len(FILL_VALUE), FILL_VALUE)
    return request, b"STORED\r\n"


def fill_cache(items: int, server: Server) -> None:
    for item in range(items // CLIENTS):
        server.choose(partial(store_value, item))
        server.serve(CLIENTS)


def nginx_subject(build: Path) -> Subject:
    starts: dict[str, Start] = {
        name: partial(nginx.serving, built(build, f"examples/nginx/x86_64/nginx{suffix}"))
        for name, suffix in {"plain": "-plain", "sandbox": ""}.items()
    }
    cases = cases_of(nginx.WORKLOADS, [1])
    return Subject("nginx", starts, starts, cases, {"serving": partial(serve_everyone, cases)})


def memcached_subject(build: Path, scale: Scale) -> Subject:
    kind = KINDS["memcached"]
    plain, instances = kind.programs(build, "x86_64")
    sandbox = built(build, kind.program.format("x86_64"))
    programs = {"plain": plain, "instances": instances, "sandbox": sandbox}

    def starts(kind: servers.Kind) -> dict[str, Start]:
        return {name: partial(servers.serving, kind, [str(p)]) for name, p in programs.items()}

    # Each worker has a sandbox of its own, so there are as many as by default.
    four_workers = replace(kind, arguments=lambda clients: [*kind.arguments(clients), "-t", "4"])
    cases = cases_of(kind.workloads, [1, PIPELINE_DEPTH])
    loads: dict[str, Callable[[Server], None]] = {
        "nearly empty": partial(serve_everyone, cases),
        f"{scale.items} values of 1 KiB": partial(fill_cache, scale.items),
    }
    return Subject("Memcached", starts(kind), starts(four_workers), cases, loads)


def time_builds(subject: Subject, scale: Scale, time: float) -> None:
    *others, baseline, _ = subject.timed
    # The last pair shows the method's own error.
    pairs = [(name, "sandbox") for name in (baseline, *others)]
    pairs += [(name, baseline) for name in (*others, baseline)]
    cells: dict[str, dict[str, str]] = defaultdict(dict)
    worst = 0.0
    for first, second in pairs:
        starts = subject.timed[first], subject.timed[second]
        for case, timing in race_servers(starts, CLIENTS, subject.cases, scale, time).items():
            row = cells[case.name + ", pipelined" * (case.depth > 1)]
            if (first, second) == pairs[0]:
                row[first] = f"{timing.nanoseconds / 1000:.2f} us"
                worst = max(worst, timing.ratio if case.depth == 1 else 0)
            row[f"{second}/{first}"] = f"{timing.ratio:.3f}+-{timing.spread:.3f}"
    print_table(f"{subject.name}: processor time for a request", "", cells)
    print(f"Without pipelining the sandbox takes up to {verdict(worst, TIME_GOAL, 'x', digits=3)}.")


def weigh_builds(subject: Subject, scale: Scale) -> None:
    samples: dict[str, dict[str, list[int]]] = {load: defaultdict(list) for load in subject.loads}
    for name, start in list(subject.weighed.items()) * scale.starts:
        with start(CLIENTS) as server:
            for load, apply in subject.loads.items():
                apply(server)
                samples[load][name].append(server.kibibytes())

    cells: dict[str, dict[str, str]] = {}
    verdicts = []
    for load, builds in samples.items():
        medians = {name: statistics.median(each) for name, each in builds.items()}
        *_, without, sandbox = medians.values()
        cells[load] = {name: f"{median:.0f}" for name, median in medians.items()}
        cells[load]["added"] = f"{sandbox - without:.0f}"
        verdicts.append(f"{load}: {verdict(sandbox / without, MEMORY_GOAL, 'x', digits=3)}.")
    print_table(f"{subject.name}: KiB of resident memory and page tables", "", cells)
    print(*verdicts, sep="\n")


def add_options(_: argparse.ArgumentParser) -> None:
    """--time and --quick come from other groups."""


def measure(
    chosen: list[str], arguments: argparse.Namespace, cpuinfo: Path = Path("/proc/cpuinfo")
) -> None:
    if not introduce_machine(chosen, cpuinfo):
        return
    build, scale = arguments.build, QUICK if arguments.quick else FULL
    for part in chosen:
        is_nginx = part == "nginx-parser"
        subject = nginx_subject(build) if is_nginx else memcached_subject(build, scale)
        time_builds(subject, scale, arguments.time)
        weigh_builds(subject, scale)
