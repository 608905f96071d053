"""usage: memcached_attack.py PROGRAM...

One client overflows a buffer of the parser, again and again, while others store and fetch."""

import itertools
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from bystanders import bystanders
from memcached_client import BINARY_HEADER, Client, Op, Server
from waiting import TIMEOUT

CLIENTS = 4
ITEMS = 25
ROUNDS = 3
ATTACKS = {
    "a negative body length": BINARY_HEADER.pack(0x80, Op.SET, 0, 8, 0, 0, 0xFFFFFFE8, 0, 0)
    + bytes(8),
    "too many words": b"get" + b" k" * 4000 + b"\r\n",
}


def value_of(owner: int, item: int) -> bytes:
    return b"%d of %d" % (item, owner)


def store_and_fetch(client: Client, counter: Iterator[int]) -> bool:
    value = b"%d" % next(counter)
    return client.store("busy", value) == "STORED" and client.get("busy") == value


def is_closed_by(server: Server, request: bytes) -> bool:
    with suppress(ConnectionError):
        client = server.connect()
        client.socket.sendall(request)
        return not client.input.read(1)
    return True


def attack(server: Server, request: bytes) -> None:
    clients = [server.connect() for _ in range(CLIENTS)]
    items = list(itertools.product(range(CLIENTS), range(ITEMS)))
    for owner, item in items:
        assert clients[owner].store(f"k{item}", value_of(owner, item)) == "STORED"

    load = [partial(store_and_fetch, client, itertools.count()) for client in clients]
    with bystanders(load) as others_are_served:
        for _ in range(ROUNDS):
            assert is_closed_by(server, request)
            if not others_are_served():
                break

    try:
        kept = sum(clients[owner].get(f"k{item}") == value_of(owner, item) for owner, item in items)
        print(f"values kept: {kept} of {len(items)}")
    except (ConnectionError, IndexError):
        print("the server has ended with", server.process.wait(TIMEOUT))


if __name__ == "__main__":
    for program in map(Path, sys.argv[1:]):
        for name, request in ATTACKS.items():
            print(f"== {program.name}: {name}")
            # With two workers, some of the others share the attacker's and some do not.
            with Server(program, "-t", "2") as server:
                attack(server, request)
