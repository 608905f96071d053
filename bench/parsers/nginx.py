"""Starts nginx on the loopback interface, as one process, and plays its clients."""

import os
import re
import socket
import ssl
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from instances.servers import PATIENCE_SECONDS, Exchange, Server, Workload, receive
from tools import BenchError

Address = tuple[str, int]

CONFIGURATION = """
daemon off;
master_process off;
events { worker_connections %d; }
http {
  access_log off;
  sendfile on;
  etag off;
  keepalive_requests 100000000;
  keepalive_timeout 1h;
  server { listen 127.0.0.1:%d%s root .; }
}
"""
PAGES = {"small.html": 1 << 10, "large.html": 128 << 10}

# As ApacheBench sends them, and as a browser might.
FEW_HEADERS = b"Connection: Keep-Alive\r\nHost: localhost\r\nUser-Agent: bench\r\nAccept: */*\r\n"
MANY_HEADERS = (
    b"Host: localhost\r\n"
    b"User-Agent: Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0\r\n"
    b"Accept: text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8\r\n"
    b"Accept-Language: en-GB,en;q=0.5\r\n"
    b"Accept-Encoding: gzip, deflate, br, zstd\r\n"
    b"Connection: keep-alive\r\n"
    b"Cookie: session=0123456789abcdef0123456789abcdef\r\n"
    b"Upgrade-Insecure-Requests: 1\r\n"
    b"Sec-Fetch-Dest: document\r\n"
    b"Sec-Fetch-Mode: navigate\r\n"
    b"Sec-Fetch-Site: none\r\n"
    b"Priority: u=0, i\r\n"
)
EPOCH = b"Thu, 01 Jan 1970 00:00:00 GMT"
REPLY = (
    b"HTTP/1.1 200 OK\r\nServer: nginx/1.26.3\r\nDate: %b\r\nContent-Type: text/html\r\n"
    b"Content-Length: %d\r\nLast-Modified: %b\r\nConnection: keep-alive\r\n"
    b"Accept-Ranges: bytes\r\n\r\n%b"
)


def fetching(page: str, headers: bytes, pages: dict[str, int] = PAGES) -> Workload:
    request = b"GET /%b HTTP/1.1\r\n%b\r\n" % (page.encode(), headers)
    exchange: Exchange = request, REPLY % (EPOCH, pages[page], EPOCH, bytes(pages[page]))
    return lambda _: exchange


WORKLOADS = {
    "1 KiB, 4 headers": fetching("small.html", FEW_HEADERS),
    "1 KiB, 12 headers": fetching("small.html", MANY_HEADERS),
    "128 KiB, 4 headers": fetching("large.html", FEW_HEADERS),
}


class Nginx(Server):
    def _expect(self, client: socket.socket, reply: bytes) -> None:
        data = receive(client, len(reply))
        while data.startswith(reply[:12]) and len(data) < len(reply):
            data += receive(client, len(reply) - len(data))
        if re.sub(rb"(?<=Date: )[^\r]*", EPOCH, data, count=1) != reply:
            raise BenchError(f"nginx sent {data[:250]!r} in place of {reply[:250]!r}")


def wait_for_start(process: subprocess.Popen[bytes], pid_file: Path) -> None:
    """nginx writes that file once it listens."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not pid_file.exists():
        if process.poll() is not None or time.monotonic() > deadline:
            raise ConnectionRefusedError("it did not start listening")
        time.sleep(0.01)


@contextmanager
def running(
    program: Path, clients: int, server: str, pages: dict[str, int]
) -> Iterator[tuple[int, Address]]:
    """Gives its pid and address. `server` goes on from the address in a `listen` directive."""
    with ExitStack() as stack:
        prefix = Path(stack.enter_context(TemporaryDirectory(prefix="hive-bench-")))
        for page, size in pages.items():
            (prefix / page).write_bytes(bytes(size))
            os.utime(prefix / page, (0, 0))
        with socket.create_server(("127.0.0.1", 0)) as probe:
            address = probe.getsockname()
        # nginx closes idle connections well before it has none left.
        connections = max(1024, 2 * clients)
        (prefix / "nginx.conf").write_text(CONFIGURATION % (connections, address[1], server))

        process = stack.enter_context(subprocess.Popen([program, "-p", prefix]))
        stack.callback(process.kill)
        try:
            wait_for_start(process, prefix / "nginx.pid")
            yield process.pid, address
        except (ConnectionError, TimeoutError, ssl.SSLError) as error:
            raise BenchError(f"a server failed while {program} ran: {error}") from error


@contextmanager
def serving(program: Path, clients: int) -> Iterator[Server]:
    with running(program, clients, ";", PAGES) as (pid, address), ExitStack() as stack:
        sockets = [
            stack.enter_context(socket.create_connection(address, PATIENCE_SECONDS))
            for _ in range(clients)
        ]
        yield Nginx(pid, sockets)
