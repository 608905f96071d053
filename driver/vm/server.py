"""usage: server.py IDLE_SECONDS QEMU_COMMAND...

Keeps one virtual machine, and carries frames between it and the clients, who connect to stdin.
It never waits to write, so no reader can hold up another or cause a deadlock."""

import contextlib
import os
import resource
import select
import socket
import subprocess
import sys
import time
from collections import deque

from protocol import HEADER, MAX_FRAME, SLOTS, Kind, frame

BOOT_SECONDS = 300
# A guest that takes longer to answer, or to kill a run, has hung.
ANSWER_SECONDS = 60
QUIET_SECONDS = 5
# In Server.deadlines, stands for the guest itself.
GUEST = -1


class Peer:
    def __init__(self, connection: socket.socket) -> None:
        connection.setblocking(False)
        self.connection = connection
        self.queue: deque[bytes] = deque()

    def fileno(self) -> int:
        return self.connection.fileno()

    def receive(self) -> bytes:
        with contextlib.suppress(ConnectionError):
            return self.connection.recv(MAX_FRAME)
        return b""

    def flush(self) -> None:
        try:
            while self.queue:
                if rest := self.queue[0][self.connection.send(self.queue[0]) :]:
                    self.queue[0] = rest
                else:
                    self.queue.popleft()
        except BlockingIOError:
            pass
        except ConnectionError:
            self.queue.clear()


class Server:
    def __init__(self, listener: socket.socket, guest: socket.socket, idle_seconds: int) -> None:
        self.listener = listener
        self.guest = Peer(guest)
        self.idle_seconds = idle_seconds
        self.has_booted = False
        self.received = b""
        # A slot is free once both its client and its run in the guest have gone.
        self.clients: dict[int, Peer] = {}
        self.runs: set[int] = set()
        self.deadlines = {GUEST: time.monotonic() + BOOT_SECONDS}

    def free_slots(self) -> set[int]:
        return set(range(SLOTS)) - self.clients.keys() - self.runs

    def ask_guest(self, kind: Kind, key: int) -> None:
        self.guest.queue.append(frame(kind, slot=max(key, 0)))
        if self.has_booted:
            self.deadlines[key] = time.monotonic() + ANSWER_SECONDS

    def accept(self) -> None:
        slot = min(self.free_slots())
        self.clients[slot] = Peer(self.listener.accept()[0])
        self.runs.add(slot)
        self.guest.queue.append(frame(Kind.OPEN, slot=slot))

    def from_guest(self) -> None:
        if not (data := self.guest.receive()):
            sys.exit("hive-vm: the guest has stopped")
        self.received += data
        while len(self.received) >= HEADER.size:
            slot, kind, size, _ = HEADER.unpack_from(self.received)
            end = HEADER.size + size
            if len(self.received) < end:
                return
            message, self.received = self.received[:end], self.received[end:]
            if kind == Kind.ALIVE:
                self.has_booted = True
                del self.deadlines[GUEST]
                continue
            if kind == Kind.FREE:
                self.runs.remove(slot)
                self.deadlines.pop(slot, None)
            if slot in self.clients:
                self.clients[slot].queue.append(message)

    def from_client(self, slot: int) -> None:
        if not (message := self.clients[slot].receive()):
            self.clients.pop(slot).connection.close()
            if slot in self.runs:
                self.ask_guest(Kind.KILL, slot)
            return
        _, kind, _, stream = HEADER.unpack_from(message)
        if kind == Kind.STOP:
            sys.exit("hive-vm: stopped by --stop")
        if kind == Kind.RETIRE:
            self.idle_seconds = 0
        else:
            self.guest.queue.append(frame(kind, message[HEADER.size :], stream, slot))

    def serve_until_idle(self) -> None:
        last_used = time.monotonic()
        while True:
            peers = [*self.clients.values(), *([self.guest] if self.has_booted else [])]
            for peer in peers:
                peer.flush()
            readers: list[Peer | socket.socket] = [self.guest, *self.clients.values()]
            if self.free_slots():
                readers.append(self.listener)
            is_idle = not self.clients and time.monotonic() >= last_used + self.idle_seconds
            writers = [peer for peer in peers if peer.queue]
            ready, _, _ = select.select(readers, writers, [], 0 if is_idle else QUIET_SECONDS)
            if is_idle and self.listener not in ready:
                return
            if self.clients:
                last_used = time.monotonic()
            if not ready and GUEST not in self.deadlines:
                self.ask_guest(Kind.ALIVE, GUEST)
            for slot in [slot for slot, client in self.clients.items() if client in ready]:
                self.from_client(slot)
            if self.guest in ready:
                self.from_guest()
            elif any(deadline < time.monotonic() for deadline in self.deadlines.values()):
                sys.exit("hive-vm: the guest does not answer")
            if self.listener in ready:
                self.accept()

    def serve(self) -> None:
        self.serve_until_idle()
        os.unlink("socket")
        # A client may have connected in between.
        self.idle_seconds = 0
        self.serve_until_idle()


def main() -> None:
    # The first client's limits are for its program, not for the machine.
    for limit in (resource.RLIMIT_AS, resource.RLIMIT_CPU, resource.RLIMIT_NOFILE):
        _, hard = resource.getrlimit(limit)
        resource.setrlimit(limit, (hard, hard))
    guest, port = socket.socketpair()
    command = [*sys.argv[2:], "-chardev", f"socket,id=port,fd={port.fileno()}"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, pass_fds=[port.fileno()]) as qemu:
        port.close()
        try:
            Server(socket.socket(fileno=sys.stdin.fileno()), guest, int(sys.argv[1])).serve()
        finally:
            qemu.kill()


if __name__ == "__main__":
    main()
