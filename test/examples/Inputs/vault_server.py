"""vault_server.py FOLDER DATABASE PROGRAM:SCENARIO...: starts servers, and plays their clients.

It must run where they do, since the virtual machine has a loopback interface of its own.
"""

import hashlib
import os
import socket
import sqlite3
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from vault_client import Client, VaultError

MAX_VALUE_SIZE = 16384
CLIENTS = 40  # More than there are tags or protection keys.

folder, database, *runs = sys.argv[1:]


@contextmanager
def server(program: str, clients: int, path: str = ":memory:") -> Iterator[int]:
    """Yields the port."""
    emulator = os.environ["TEST_RUN"].split() if folder.endswith("aarch64") else []
    arguments = [*emulator, f"{folder}/{program}", path, "0", str(clients)]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        try:
            yield int(process.stdout.readline().rpartition(":")[2])
        except ConnectionError:
            print(f"no reply; the server ended with status {process.wait(60)}")
        finally:
            process.terminate()


def key_of(number: int) -> bytes:
    return hashlib.sha256(bytes([number])).digest()


def show(label: str, request: Callable[..., object], *arguments: object) -> None:
    try:
        print(f"{label}: {request(*arguments)}", flush=True)
    except VaultError as error:
        print(f"{label}: refused: {error}", flush=True)


def hang_up(client: Client) -> None:
    """Returns once the server has closed its end."""
    client.socket.shutdown(socket.SHUT_WR)
    assert client.socket.recv(1) == b""
    client.close()


def many(program: str) -> None:
    Path(database).unlink(missing_ok=True)
    with server(program, CLIENTS, database) as port:
        clients = [Client(port).log_in(key_of(number)) for number in range(CLIENTS)]
        for number, client in enumerate(clients):
            client.put("mine", b"in the clear %d" % number)
        right = sum(c.get("mine") == b"in the clear %d" % n for n, c in enumerate(clients))
        print(f"{right} of {CLIENTS} got their own value")
        clients[0].put("only", b"x")
        show("another's name", clients[1].get, "only")
        show("one too many", Client(port).receive)
        print(f"instances: {clients[0].stats()['instances']}")
        hang_up(clients.pop())
        print(f"instances: {clients[0].stats()['instances']}")
        show("back again", Client(port).log_in(key_of(CLIENTS - 1)).get, "mine")
    print(f"stored in the clear: {b'in the clear' in Path(database).read_bytes()}")


def damaged(program: str) -> None:
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE secret SET name = 'moved' WHERE name = 'only'")
    with server(program, 1, database) as port:
        client = Client(port).log_in(key_of(0))
        show("after a restart", client.get, "mine")
        show("under another name", client.get, "moved")


def framing(program: str) -> None:
    with server(program, 3) as port:
        client, other = Client(port), Client(port).log_in(key_of(1))
        # The other's round trip lets the server see each byte by itself.
        for byte in key_of(0) + b"put a 2\nhiget a\n":
            client.socket.sendall(bytes([byte]))
            other.stats()
        print("byte by byte:", [client.receive() for _ in range(3)])
        client.put("empty", b"")
        show("empty", client.get, "empty")

        # Far more than the sockets hold, so the server has to wait for this client.
        large = bytes(range(256)) * (MAX_VALUE_SIZE // 256)
        client.put("large", large)
        client.socket.sendall(b"heartbeat a 1\nget large\n" * 400)
        show("meanwhile", other.heartbeat, "bird", 4)
        right = sum((client.receive(), client.receive()) == (b"a", large) for _ in range(400))
        print(f"pipelined: {right} right")

        too_large = b"put a %d" % (MAX_VALUE_SIZE + 1)
        for line in b"", b"eat a", b"get", b"get a b", b"get a\0", b"put a -1", too_large:
            show(repr(line), Client(port).log_in(key_of(0)).ask, line + b"\n")
        show("endless", Client(port).log_in(key_of(0)).ask, b"x" * 256)

        for unfinished in b"short key", key_of(0) + b"put a 9\nshort":
            with closing(Client(port)) as quitter:
                quitter.socket.sendall(unfinished)
                quitter.socket.shutdown(socket.SHUT_WR)
                quitter.socket.makefile("rb").read()
        show("at the end", client.get, "a")


def over_read(program: str) -> None:
    with server(program, CLIENTS) as port:
        first, *_others = (Client(port).log_in(key_of(number)) for number in range(CLIENTS))
        show("honest", first.heartbeat, "bird", 4)
        # Stops at the first leak, before the plain build runs out of heap.
        for length in (128 << doubling for doubling in range(8)):
            reply = first.heartbeat("bird", length)
            if any(key_of(number) in reply for number in range(1, CLIENTS)):
                print("the reply holds another client's key")
                return
        print("nothing leaked")


SCENARIOS = {"many": many, "damaged": damaged, "framing": framing, "over-read": over_read}
for run in runs:
    print(run, flush=True)
    name, scenario = run.split(":")
    SCENARIOS[scenario](name)
