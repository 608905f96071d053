"""Starts an nginx that serves HTTPS, and connects to it."""

import random
import re
import shutil
import socket
import ssl
import tempfile
from pathlib import Path

from nginx_server import Server, free_port
from waiting import TIMEOUT, wait_until

SUITE_12 = "ECDHE-RSA-AES128-GCM-SHA256"
FILES = {f"{size}k": random.Random(size).randbytes(size << 10) for size in (1, 128)}
SETTINGS = """
  server {
    listen 127.0.0.1:%(port)d ssl;
    root %(site)s;
    ssl_certificate %(site)s/server.crt;
    ssl_certificate_key %(site)s/server.key;
    ssl_session_cache shared:sessions:1m;
    add_header X-Worker $pid;
  }
"""


class HttpsServer(Server):
    def __init__(self, program: Path, keys: Path, workers: int = 1) -> None:
        self._site_folder = tempfile.TemporaryDirectory()
        self.site, self.keys = Path(self._site_folder.name), keys
        for name, content in FILES.items():
            (self.site / name).write_bytes(content)
        self.install_key("rsa")
        self.tls_port = free_port()
        super().__init__(program, SETTINGS % {"port": self.tls_port, "site": self.site}, workers)
        wait_until(lambda: len(self.workers()) == workers or self.process.poll() is not None)
        assert self.process.poll() is None, self.log(".+")

    def __exit__(self, *_: object) -> None:
        super().__exit__()
        self._site_folder.cleanup()

    def install_key(self, name: str) -> None:
        for suffix in "crt", "key":
            shutil.copy(self.keys / f"{name}.{suffix}", self.site / f"server.{suffix}")

    def workers(self) -> list[int]:
        """All that it has ever started."""
        return [int(pid) for pid in self.log(r"start worker process (\d+)")]

    def client(self, version: ssl.TLSVersion, key: str = "rsa") -> ssl.SSLContext:
        context = ssl.create_default_context(cafile=self.keys / f"{key}.crt")
        context.minimum_version = context.maximum_version = version
        if key == "rsa":
            context.set_ciphers(SUITE_12)
        return context

    def connect_tls(
        self, context: ssl.SSLContext, session: ssl.SSLSession | None = None
    ) -> ssl.SSLSocket:
        plain = socket.create_connection(("127.0.0.1", self.tls_port), TIMEOUT)
        return context.wrap_socket(plain, server_hostname="127.0.0.1", session=session)


def finish_fetch(client: ssl.SSLSocket, name: str) -> int:
    """Ends the request, checks the file, and returns the worker that sent it."""
    client.sendall(b"Host: h\r\n\r\n")
    reply = b""
    while not reply.endswith(FILES[name]):
        data = client.recv(65536)
        assert data, reply[:200]
        reply += data
    return int(re.findall(rb"X-Worker: (\d+)", reply)[0])


def fetch(client: ssl.SSLSocket, name: str) -> int:
    client.sendall(f"GET /{name} HTTP/1.1\r\n".encode())
    return finish_fetch(client, name)
