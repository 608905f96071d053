"""The client's half of a run: its streams, ports and signals. streams.c is the other end."""

import contextlib
import itertools
import os
import resource
import signal
import socket
from collections.abc import Callable
from functools import partial
from select import POLLERR, POLLHUP, POLLIN, POLLNVAL, POLLOUT, poll

from protocol import HEADER, LISTENER, MAX_FRAME, MAX_PAYLOAD, Kind, frame

FORWARDED = ("SIGHUP", "SIGINT", "SIGQUIT", "SIGUSR1", "SIGUSR2", "SIGALRM", "SIGTERM")


class Stream:
    def __init__(self, descriptor: int, connection: socket.socket | None = None) -> None:
        self.descriptor = descriptor
        self.connection = connection
        self.reads = descriptor == 0 or connection is not None
        self.writes = descriptor != 0
        # Whether the guest has yet to use up our last DATA, and what is left of its own.
        self.awaited = False
        self.output = b""


class Relay:
    def __init__(self, server: socket.socket) -> None:
        self.server = server
        self.streams = {number: Stream(number) for number in range(3)}
        self.numbers = itertools.count(3)
        # For each port, our socket and the guest's name for the program's.
        self.listeners: dict[int, tuple[socket.socket, bytes]] = {}
        self.status: int | None = None

    def send(self, kind: Kind, payload: bytes = b"", stream: int = 0) -> None:
        # What the server sent before it went can still be read.
        with contextlib.suppress(ConnectionError):
            self.server.send(frame(kind, payload, stream))

    def read(self, number: int, stream: Stream) -> None:
        try:
            data = os.read(stream.descriptor, MAX_PAYLOAD)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        stream.awaited = stream.reads = bool(data)
        self.send(Kind.DATA if data else Kind.END, data, number)

    def write(self, number: int, stream: Stream) -> None:
        try:
            stream.output = stream.output[os.write(stream.descriptor, stream.output) :]
            if not stream.output:
                self.send(Kind.MORE, stream=number)
        except BlockingIOError:
            pass
        except ConnectionError:
            stream.writes = False
            self.send(Kind.CLOSE, stream=number)

    def listen(self, listener: bytes) -> None:
        call, error, port, address = LISTENER.unpack(listener)
        try:
            if port in self.listeners:
                ours = self.listeners[port][0]
            else:
                ours = socket.socket()
                ours.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                ours.bind(("127.0.0.1", port))
                ours.listen(socket.SOMAXCONN)
            self.listeners[port] = ours, listener
        except OSError as failure:
            error = failure.errno
        self.send(Kind.LISTENING, LISTENER.pack(call, error, port, address))

    def accept(self, ours: socket.socket, listener: bytes) -> None:
        connection = ours.accept()[0]
        connection.setblocking(False)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        number = next(self.numbers)
        self.streams[number] = Stream(connection.fileno(), connection)
        self.send(Kind.CONNECT, listener, number)

    def take_frame(self) -> None:
        message = self.server.recv(MAX_FRAME) or frame(Kind.FREE)
        _, kind, _, number = HEADER.unpack_from(message)
        payload = message[HEADER.size :]
        if kind == Kind.FREE:
            raise ConnectionAbortedError
        if kind == Kind.STATUS:
            self.status = int.from_bytes(payload, "little")
        elif kind == Kind.LISTEN:
            self.listen(payload)
        elif stream := self.streams.get(number):
            if kind == Kind.DATA:
                stream.output = payload
            elif kind == Kind.MORE:
                stream.awaited = False
            elif kind == Kind.CLOSE:
                stream.reads = False
            elif kind == Kind.END:
                stream.writes = False
                if stream.connection:
                    with contextlib.suppress(OSError):
                        stream.connection.shutdown(socket.SHUT_WR)

    def step(self) -> None:
        waits: list[tuple[int, int, Callable[[], None]]] = []
        for number, stream in list(self.streams.items()):
            if stream.writes and stream.output:
                waits.append((stream.descriptor, POLLOUT, partial(self.write, number, stream)))
            if stream.reads and not stream.awaited:
                waits.append((stream.descriptor, POLLIN, partial(self.read, number, stream)))
            if stream.connection and not stream.reads and not stream.writes:
                stream.connection.close()
                del self.streams[number]
        for ours, listener in self.listeners.values():
            waits.append((ours.fileno(), POLLIN, partial(self.accept, ours, listener)))
        waits.append((self.server.fileno(), POLLIN, self.take_frame))

        wanted: dict[int, int] = {}
        poller = poll()
        for descriptor, event, _ in waits:
            wanted[descriptor] = wanted.get(descriptor, 0) | event
            poller.register(descriptor, wanted[descriptor])
        ready = dict(poller.poll())
        for descriptor, event, action in waits:
            if ready.get(descriptor, 0) & (event | POLLERR | POLLHUP | POLLNVAL):
                action()

    def run(self) -> int:
        """Returns the program's wait status."""
        for name in FORWARDED:
            signal.signal(
                signal.Signals[name], lambda number, _: self.send(Kind.SIGNAL, bytes([number]))
            )
        # In the background, the terminal then reads as an empty file instead of stopping us.
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        while self.status is None:
            self.step()
        return self.status
