"""Starts nginx with TLS, and plays its clients."""

import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import cycle, islice
from pathlib import Path

from instances.servers import PATIENCE_SECONDS, Server, Workload
from parsers import nginx
from tools import run

SETTINGS = """ ssl;
  ssl_certificate {0}/server.crt;
  ssl_certificate_key {0}/server.key;
  ssl_ecdh_curve X25519;
  ssl_ciphers ECDHE-RSA-AES128-GCM-SHA256;
  ssl_conf_command Ciphersuites TLS_AES_128_GCM_SHA256;
"""
PAGES = {f"{size}.html": size << 10 for size in (1, 8, 32, 128)}
WORKLOADS = {
    f"{size >> 10} KiB": nginx.fetching(page, nginx.FEW_HEADERS, PAGES)
    for page, size in PAGES.items()
}
# The client first trades its connection for a new one.
HANDSHAKE = nginx.fetching("1.html", nginx.FEW_HEADERS, PAGES)


def make_key(folder: Path) -> None:
    request = "req -x509 -newkey rsa:2048 -noenc -subj /CN=localhost"
    run("openssl", *request.split(), "-keyout", "server.key", "-out", "server.crt", cwd=folder)


class Https(nginx.Nginx):
    def __init__(self, pid: int, address: nginx.Address, context: ssl.SSLContext) -> None:
        super().__init__(pid, [])
        self._address, self._context = address, context
        self._renewals: Iterator[int] | None = None

    def _connect(self) -> socket.socket:
        client = socket.create_connection(self._address, PATIENCE_SECONDS)
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        client = self._context.wrap_socket(client)
        request, reply = HANDSHAKE(0)
        client.sendall(request)
        self._expect(client, reply)
        return client

    def add_client(self) -> None:
        self._sockets.append(self._connect())

    def close(self) -> None:
        for client in self._sockets:
            client.close()

    def choose(self, workload: Workload, depth: int = 1) -> None:
        super().choose(workload, depth)
        self._renewals = cycle(range(len(self._sockets))) if workload is HANDSHAKE else None

    def serve(self, clients: int) -> None:
        if not self._renewals:
            super().serve(clients)
            return
        for number in islice(self._renewals, clients):
            self._sockets[number].close()
            self._sockets[number] = self._connect()


@contextmanager
def serving(program: Path, keys: Path, version: ssl.TLSVersion, clients: int) -> Iterator[Server]:
    context = ssl.create_default_context(cafile=keys / "server.crt")
    context.check_hostname = False
    context.minimum_version = context.maximum_version = version
    # An older Python does not know this curve. It is OpenSSL's first choice by default.
    with suppress(ssl.SSLError, ValueError):
        context.set_ecdh_curve("X25519")

    with nginx.running(program, clients, SETTINGS.format(keys), PAGES) as (pid, address):
        server = Https(pid, address, context)
        try:
            for _ in range(clients):
                server.add_client()
            yield server
        finally:
            server.close()
