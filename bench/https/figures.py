"""Times nginx's requests and handshakes. docs/performance.md has the method."""

import argparse
import ssl
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import plot
from instances.race import Case, cases_of, race_servers
from instances.report import print_table, verdict
from instances.scale import FULL, QUICK
from instances.servers import clients_that_fit
from tools import built
from x86_64.figures import introduce_machine

from https import server

VERSIONS = {"https-1.2": ssl.TLSVersion.TLSv1_2, "https-1.3": ssl.TLSVersion.TLSv1_3}
PARTS = list(VERSIONS)
GOAL = 1.03

CLIENTS, QUICK_CLIENTS = 1000, 20
HANDSHAKES = 96  # In a round.
SUFFIXES = {"plain": "-plain", "provider": "-provider-plain", "domains": ""}
# The second shows what isolation alone costs, and the last the method's own error.
PAIRS = [("plain", "domains"), ("provider", "domains"), ("plain", "plain")]


def time_version(part: str, keys: Path, clients: int, arguments: argparse.Namespace) -> plot.Ratios:
    scale = QUICK if arguments.quick else replace(FULL, turns=clients)
    cases = cases_of(server.WORKLOADS, [1])
    cases.append(Case("handshake", server.HANDSHAKE, 1, min(HANDSHAKES, scale.turns)))
    starts = {
        name: partial(
            server.serving,
            built(arguments.build, f"examples/https/x86_64/https-nginx{suffix}"),
            keys,
            VERSIONS[part],
        )
        for name, suffix in SUFFIXES.items()
    }

    cells: dict[str, dict[str, str]] = defaultdict(dict)
    ratios: dict[tuple[str, str], dict[int, float]] = defaultdict(dict)
    worst = 0.0
    for first, second in PAIRS:
        pair = starts[first], starts[second]
        for case, timing in race_servers(pair, clients, cases, scale, arguments.time).items():
            if (first, second) == PAIRS[0]:
                cells[case.name][first] = f"{timing.nanoseconds / 1000:.1f} us"
                worst = max(worst, timing.ratio)
            cells[case.name][f"{second}/{first}"] = f"{timing.ratio:.3f}+-{timing.spread:.3f}"
            if first != second and case.name in server.KIBIBYTES:
                variant = "isolation alone" * (first == "provider")
                series = ratios[part.replace("https-", "TLS "), variant]
                series[server.KIBIBYTES[case.name]] = timing.ratio
    print_table(f"{part}: nginx's processor time, with {clients} clients", "", cells)
    print(f"The domains take up to {verdict(worst, GOAL, 'x', digits=3)}.")
    return ratios


def add_options(_: argparse.ArgumentParser) -> None:
    """--time and --quick come from other groups."""


def measure(
    chosen: list[str], arguments: argparse.Namespace, cpuinfo: Path = Path("/proc/cpuinfo")
) -> None:
    if not introduce_machine(chosen, cpuinfo):
        return
    for clients in clients_that_fit([QUICK_CLIENTS if arguments.quick else CLIENTS], servers=2):
        with TemporaryDirectory(prefix="hive-bench-") as keys:
            server.make_key(Path(keys))
            ratios: dict[tuple[str, str], Mapping[int, float]] = {}
            for part in chosen:
                ratios |= time_version(part, Path(keys), clients, arguments)
        title = f"Extra processor time for a request, with {clients:,} clients"
        plot.save(arguments.build / "bench/https.svg", title, "KiB in the file", ratios, GOAL)
