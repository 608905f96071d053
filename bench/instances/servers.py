"""Starts Memcached or the vault's server on the loopback interface, and plays its clients."""

import hashlib
import os
import re
import resource
import select
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from tools import BenchError, built

VALUE_SIZE = 128
PATIENCE_SECONDS = 120
SPARE_DESCRIPTORS = 100

# What a client sends, and the exact reply that it must get.
Exchange = tuple[bytes, bytes]
# Gives the exchange of the client with that number.
Workload = Callable[[int], Exchange]


def value_of(client: int) -> bytes:
    return (b"%d" % client).ljust(VALUE_SIZE, b".")


# Unpatched Memcached has one set of keys, so each client uses its own name.
def memcached_set(client: int) -> Exchange:
    return b"set key%06d 0 0 %d\r\n%b\r\n" % (client, VALUE_SIZE, value_of(client)), b"STORED\r\n"


def memcached_get(client: int) -> Exchange:
    reply = b"VALUE key%06d 0 %d\r\n%b\r\nEND\r\n" % (client, VALUE_SIZE, value_of(client))
    return b"get key%06d\r\n" % client, reply


def vault_log_in_and_put(client: int) -> Exchange:
    key = hashlib.sha256(value_of(client)).digest()
    return key + b"put name %d\n%b" % (VALUE_SIZE, value_of(client)), b"ok 0\n" * 2


def vault_get(client: int) -> Exchange:
    return b"get name\n", b"ok %d\n%b" % (VALUE_SIZE, value_of(client))


def memcached_arguments(clients: int) -> list[str]:
    # Port -1 is any that is free. Memcached refuses to stay root unless it is told to.
    arguments = ["-l", "127.0.0.1", "-p", "-1", "-U", "0", "-t", "1"]
    return [*arguments, "-c", str(clients + SPARE_DESCRIPTORS), *["-u", "root"] * (not os.getuid())]


@dataclass(frozen=True)
class Kind:
    program: str  # Under the build folder, with {} for the architecture.
    with_instances: str  # The suffix of the build that has those and no other domain.
    arguments: Callable[[int], list[str]]  # For that many clients.
    greeting: Workload
    workloads: dict[str, Workload]
    stats_request: bytes | None  # One whose reply has the tags' hits and misses.

    def programs(self, build: Path, arch: str) -> tuple[Path, Path]:
        """The plain one and the protected one."""
        name = self.program.format(arch)
        return built(build, f"{name}-plain"), built(build, name + self.with_instances)


KINDS = {
    "memcached": Kind(
        "examples/memcached/{}/memcached",
        "-no-sandbox",
        memcached_arguments,
        memcached_set,
        {"Memcached GET": memcached_get, "Memcached SET": memcached_set},
        None,
    ),
    "vault": Kind(
        "examples/sqlite-vault/{}/vault-server",
        "",
        lambda clients: [":memory:", "0", str(clients)],
        vault_log_in_and_put,
        {"SQLite query": vault_get},
        b"stats\n",
    ),
}


def clients_that_fit(wanted: list[int], servers: int) -> list[int]:
    """Raises the limit on open files, and reports the numbers that it still rules out."""
    _, limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (limit, limit))
    fitting = []
    for clients in wanted:
        if (needed := servers * clients + SPARE_DESCRIPTORS) <= limit:
            fitting.append(clients)
        else:
            print(
                f"Skipped {clients} clients: they need {needed} open files; the limit is {limit}."
            )
    return fitting


class Server:
    def __init__(
        self, pid: int, sockets: list[socket.socket], stats_request: bytes | None = None
    ) -> None:
        self._pid, self._sockets, self._stats_request = pid, sockets, stats_request
        self._turns: Iterator[tuple[socket.socket, Exchange]] = iter(())

    def choose(self, workload: Workload, depth: int = 1) -> None:
        """From now on a client's turn is `depth` requests of this kind, in one write."""
        exchanges = map(workload, range(len(self._sockets)))
        repeated = ((request * depth, reply * depth) for request, reply in exchanges)
        self._turns = cycle(list(zip(self._sockets, repeated, strict=True)))

    def serve(self, clients: int) -> None:
        """The next clients all send, and then each checks its reply."""
        turns = list(islice(self._turns, clients))
        for client, (request, _) in turns:
            client.sendall(request)
        for client, (_, reply) in turns:
            self._expect(client, reply)

    def _expect(self, client: socket.socket, reply: bytes) -> None:
        expect(client, reply)

    def kibibytes(self) -> int:
        """Its resident memory and its page tables."""
        text = Path(f"/proc/{self._pid}/status").read_text()
        # VmRSS is only an estimate. This file counts afresh, but Hive closes it to all but root.
        with suppress(PermissionError):
            text = Path(f"/proc/{self._pid}/smaps_rollup").read_text() + text
        resident = re.findall(r"^(?:Rss|VmRSS):\s+(\d+)", text, re.M)[0]
        return int(resident) + int(re.findall(r"^VmPTE:\s+(\d+)", text, re.M)[0])

    def nanoseconds(self) -> int:
        """The processor time of all its threads, the kernel's share included."""
        # Python has no clock_getcpuclockid. This is what that computes on Linux.
        return time.clock_gettime_ns(~self._pid << 3 | 2)

    def hits_and_misses(self) -> list[int]:
        """Empty if this server does not tell."""
        if not self._stats_request:
            return []
        self._sockets[0].sendall(self._stats_request)
        reply = b""
        while not (found := re.search(rb"hits (\d+)\nmisses (\d+)\n", reply)):
            reply += receive(self._sockets[0], 4096)
        return [int(found[1]), int(found[2])]


def receive(client: socket.socket, size: int) -> bytes:
    if not (data := client.recv(size)):
        raise ConnectionResetError("it closed a connection")
    return data


def expect(client: socket.socket, reply: bytes) -> None:
    while reply:
        data = receive(client, len(reply))
        if not reply.startswith(data):
            raise BenchError(f"a server sent {data[:60]!r} in place of {reply[:60]!r}")
        reply = reply[len(data) :]


def wait_for_port(process: subprocess.Popen[bytes], port_file: Path) -> int:
    """The vault's server prints its port, and Memcached renames a file that holds it."""
    assert process.stdout
    # Another server's clients may have used up the descriptors that select can take.
    output = select.poll()
    output.register(process.stdout, select.POLLIN)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        printed = output.poll(10)
        if printed or port_file.exists():
            notice = process.stdout.readline() if printed else port_file.read_bytes()
            if found := re.search(rb"(\d+)$", notice):
                return int(found[1])
    raise ConnectionRefusedError("it did not start listening")


@contextmanager
def serving(kind: Kind, command: list[str], clients: int) -> Iterator[Server]:
    """A server whose clients have connected, and have each stored their value."""
    with ExitStack() as stack:
        port_file = Path(stack.enter_context(TemporaryDirectory(prefix="hive-bench-")), "port")
        process = subprocess.Popen(
            [*command, *kind.arguments(clients)],
            stdout=subprocess.PIPE,
            env=os.environ | {"MEMCACHED_PORT_FILENAME": str(port_file)},
        )
        stack.enter_context(process)
        stack.callback(process.kill)
        try:
            address = "127.0.0.1", wait_for_port(process, port_file)
            sockets = []
            for request, reply in map(kind.greeting, range(clients)):
                client = stack.enter_context(socket.create_connection(address, PATIENCE_SECONDS))
                client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                client.sendall(request)
                expect(client, reply)
                sockets.append(client)
            yield Server(process.pid, sockets, kind.stats_request)
        except (ConnectionError, TimeoutError) as error:
            raise BenchError(f"a server failed while {command[-1]} ran: {error}") from error
