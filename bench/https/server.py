"""Starts nginx with TLS, and plays its clients."""

import select
import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from instances.race import AT_ONCE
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
KIBIBYTES = {f"{size} KiB": size for size in (1, 8, 32, 128)}  # By workload.
PAGES = {f"{size}.html": size << 10 for size in KIBIBYTES.values()}
WORKLOADS = {
    name: nginx.fetching(f"{size}.html", nginx.FEW_HEADERS, PAGES)
    for name, size in KIBIBYTES.items()
}
# The client first trades its connection for a new one.
HANDSHAKE = nginx.fetching("1.html", nginx.FEW_HEADERS, PAGES)


def make_key(folder: Path) -> None:
    request = "req -x509 -newkey rsa:2048 -noenc -subj /CN=localhost"
    run("openssl", *request.split(), "-keyout", "server.key", "-out", "server.crt", cwd=folder)


def has_shaken_hands(client: ssl.SSLSocket) -> bool:
    try:
        client.do_handshake()
    except ssl.SSLWantReadError:
        return False
    return True


def shake_hands(clients: list[ssl.SSLSocket]) -> None:
    """As with requests, the clients all send a flight before any waits for the answer."""
    for client in clients:
        client.setblocking(False)
    waiting = clients
    while waiting := [client for client in waiting if not has_shaken_hands(client)]:
        last = select.poll()
        last.register(waiting[-1], select.POLLIN)
        if not last.poll(1000 * PATIENCE_SECONDS):
            raise TimeoutError("it did not answer a handshake")
    for client in clients:
        client.settimeout(PATIENCE_SECONDS)


class Https(nginx.Nginx):
    def __init__(self, pid: int, address: nginx.Address, context: ssl.SSLContext) -> None:
        super().__init__(pid, [])
        self._address, self._context = address, context
        self._renews = False

    def add_clients(self, count: int) -> None:
        clients = []
        for _ in range(count):
            client = socket.create_connection(self._address, PATIENCE_SECONDS)
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            clients.append(self._context.wrap_socket(client, do_handshake_on_connect=False))
        self._sockets += clients
        shake_hands(clients)
        request, reply = HANDSHAKE(0)
        for client in clients:
            client.sendall(request)
        for client in clients:
            self._expect(client, reply)

    def drop_clients(self, count: int) -> None:
        for client in self._sockets[:count]:
            client.close()
        del self._sockets[:count]

    def choose(self, workload: Workload, depth: int = 1) -> None:
        super().choose(workload, depth)
        self._renews = workload is HANDSHAKE

    def serve(self, clients: int) -> None:
        if self._renews:
            self.drop_clients(clients)
            self.add_clients(clients)
        else:
            super().serve(clients)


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
            for done in range(0, clients, AT_ONCE):
                server.add_clients(min(AT_ONCE, clients - done))
            yield server
        finally:
            server.drop_clients(clients)
