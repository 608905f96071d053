"""usage: memcached_peek.py PROGRAM...

One client peeks past its own value, for another's. `onward` reads on from its value, and `aimed`
starts at the other's address."""

import sys
from pathlib import Path

from memcached_client import Server
from waiting import TIMEOUT

SECRET = b"alice's secret"


def peek(program: str, side: str, aim: str) -> None:
    with Server(Path(program), "-t", "1") as server:
        mallory, alice = server.connect(), server.connect()
        # With both buffers and slabs in place, the plain heap has the values side by side.
        for client in mallory, alice:
            client.store("first", b"")
        mallory.store("k", b"mine".ljust(2000))
        alice.store("k", SECRET.ljust(2000))

        mallory.send("peek instance k 0 4")
        print("own value:", mallory.input.read(4).decode(), flush=True)

        distance = int(alice.ask("where k")) - int(mallory.ask("where k"))
        assert distance > 0
        offset, length = (distance, len(SECRET)) if aim == "aimed" else (0, distance + len(SECRET))
        mallory.send(f"peek {side} k {offset} {length}")
        reply = mallory.input.read(length)
        if reply:
            print("leaked:", reply[-len(SECRET) :].decode())
        else:
            print("no reply; the server exits with", server.process.wait(TIMEOUT))


if __name__ == "__main__":
    for program in sys.argv[1:]:
        for side, aim in ("instance", "onward"), ("instance", "aimed"), ("host", "aimed"):
            print(f"== {Path(program).name}: {side}, {aim}", flush=True)
            peek(program, side, aim)
