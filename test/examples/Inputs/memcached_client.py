"""Starts a Memcached on the loopback interface, and speaks its protocols."""

import os
import re
import socket
import struct
import subprocess
import tempfile
import unittest
from collections.abc import Iterator
from enum import IntEnum
from pathlib import Path
from typing import Self

from waiting import TIMEOUT, wait_until

BINARY_HEADER = struct.Struct(">BBHBBHIIQ")


class Op(IntEnum):
    GET = 0x00
    SET = 0x01
    REPLACE = 0x03
    DELETE = 0x04
    INCREMENT = 0x05
    DECREMENT = 0x06
    FLUSH = 0x08
    GETK = 0x0C
    APPEND = 0x0E
    PREPEND = 0x0F
    STAT = 0x10
    TOUCH = 0x1C
    GAT = 0x1D


def command_for(program: Path, *options: str) -> list[str]:
    runner = os.environ["TEST_RUN"].split() if program.parent.name == "aarch64" else []
    user = ["-u", "root"] if os.getuid() == 0 else []
    return [*runner, str(program), "-l", "127.0.0.1", "-p", "-1", *user, *options]


class Client:
    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), TIMEOUT)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.input = self.socket.makefile("rb")

    def close(self) -> None:
        self.input.close()
        self.socket.close()

    def line(self) -> str:
        return self.input.readline().decode().removesuffix("\r\n")

    def send(self, command: str, data: bytes | None = None) -> None:
        self.socket.sendall(command.encode() + b"\r\n" + (b"" if data is None else data + b"\r\n"))

    def ask(self, command: str, data: bytes | None = None) -> str:
        """Returns the first line of the answer."""
        self.send(command, data)
        return self.line()

    def store(self, key: str, value: bytes, verb: str = "set") -> str:
        return self.ask(f"{verb} {key} 0 0 {len(value)}", value)

    def read_value(self) -> bytes | None:
        """Reads the answer to a get of one key."""
        header = self.line()
        if header == "END":
            return None
        value = self.input.read(int(header.split()[3]))
        assert (self.line(), self.line()) == ("", "END")
        return value

    def get(self, key: str) -> bytes | None:
        self.send(f"get {key}")
        return self.read_value()

    def stat(self, name: str) -> int:
        self.send("stats")
        return int(dict(line.split()[1:3] for line in iter(self.line, "END"))[name])

    def binary(
        self, op: Op, key: str = "", extras: bytes = b"", value: bytes = b""
    ) -> tuple[int, bytes]:
        """Returns the status and the value of the answer."""
        body = extras + key.encode() + value
        header = BINARY_HEADER.pack(0x80, op, len(key), len(extras), 0, 0, len(body), 0, 0)
        self.socket.sendall(header + body)
        _, _, key_size, extras_size, _, status, size, _, _ = BINARY_HEADER.unpack(
            self.input.read(BINARY_HEADER.size)
        )
        return status, self.input.read(size)[extras_size + key_size :]


class Server:
    def __init__(self, program: Path, *options: str) -> None:
        self.clients: list[Client] = []
        with tempfile.TemporaryDirectory() as folder:
            ports = Path(folder, "ports")
            self.process = subprocess.Popen(
                command_for(program, *options),
                env=os.environ | {"MEMCACHED_PORT_FILENAME": str(ports)},
            )
            wait_until(lambda: ports.exists() or self.process.poll() is not None)
            self.port = int(ports.read_text().split()[2])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        for client in self.clients:
            client.close()

    def connect(self) -> Client:
        self.clients.append(Client(self.port))
        return self.clients[-1]

    def memory(self) -> Iterator[bytes]:
        """Reads what the server has written, as a debugger does: whoever it belongs to."""
        if {"--vm", "--monitor=cca"} & set(os.environ["TEST_RUN"].split()):
            raise unittest.SkipTest("the server is in a virtual machine")
        proc = Path(f"/proc/{self.process.pid}")
        if not os.access(proc / "mem", os.R_OK):
            raise unittest.SkipTest("only root can read a protected program's memory")
        page = os.sysconf("SC_PAGESIZE")
        mappings = re.findall(
            r"^(\w+)-(\w+) rw-p .*?^Rss: +(\d+)", (proc / "smaps").read_text(), re.M | re.S
        )
        with (proc / "mem").open("rb", 0) as memory, (proc / "pagemap").open("rb", 0) as pagemap:
            for low, high, resident in mappings:
                first, count = int(low, 16) // page, (int(high, 16) - int(low, 16)) // page
                if resident == "0":
                    continue
                # The top bits of a page's entry say whether it is present or swapped.
                flags = os.pread(pagemap.fileno(), count * 8, first * 8)[7::8]
                for run in re.finditer(rb"[\x40-\xff]+", flags):
                    yield os.pread(
                        memory.fileno(), len(run[0]) * page, (first + run.start()) * page
                    )

    def copies_of(self, text: bytes) -> int:
        return sum(part.count(text) for part in self.memory())
