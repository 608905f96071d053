"""Starts an nginx, with a master and its workers, on the loopback interface."""

import os
import re
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Self

from waiting import TIMEOUT, wait_until

PAGE = b"<p>hello</p>\n"
CONFIGURATION = """
daemon off;
%(user)s
worker_processes %(workers)d;
error_log error.log info;
events {}
http {
  access_log off;
  keepalive_requests 1000000;
  types { text/html html; text/css css; }
  %(settings)s
  server {
    listen 127.0.0.1:%(port)d;
    root pages;
    add_header X-Seen "$request_method|$host|$uri|$args|$server_protocol|$http_x_note" always;
  }
}
"""


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def runner_of(program: Path) -> list[str]:
    return os.environ["TEST_RUN"].split() if program.parent.name == "aarch64" else []


class Server:
    def __init__(self, program: Path, settings: str = "", workers: int = 1) -> None:
        self._folder = tempfile.TemporaryDirectory()
        self.prefix = Path(self._folder.name)
        (self.prefix / "pages").mkdir()
        for name in "index.html", "style.css":
            (self.prefix / "pages" / name).write_bytes(PAGE)
            os.utime(self.prefix / "pages" / name, (1, 1))
        (self.prefix / "error.log").touch()

        self.port = free_port()
        user = "user root;" if os.getuid() == 0 else ""
        values = {"user": user, "settings": settings, "port": self.port, "workers": workers}
        (self.prefix / "nginx.conf").write_text(CONFIGURATION % values)
        self.process = subprocess.Popen([*runner_of(program), str(program), "-p", str(self.prefix)])
        wait_until(lambda: self.log("start worker process") or self.process.poll() is not None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.wait()
        self._folder.cleanup()

    def log(self, pattern: str) -> list[str]:
        return re.findall(pattern, (self.prefix / "error.log").read_text("latin-1"))

    def connect(self) -> socket.socket:
        return socket.create_connection(("127.0.0.1", self.port), TIMEOUT)

    def exchange(self, request: bytes, hang_up: bool = True) -> bytes:
        """Returns all that the server sends before it closes the connection."""
        reply = b""
        with self.connect() as client:
            client.sendall(request)
            if hang_up:
                with suppress(OSError):
                    client.shutdown(socket.SHUT_WR)
            with suppress(ConnectionResetError):
                while data := client.recv(65536):
                    reply += data
        return reply


def status_of(reply: bytes) -> str:
    return reply.partition(b"\r\n")[0].decode() or "no reply"
