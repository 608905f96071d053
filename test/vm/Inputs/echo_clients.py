"""usage: echo_clients.py COMMAND...: connects to the echo server that COMMAND starts."""

import random
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CLIENTS = 20
TIMEOUT = 300


def addresses_of(port: int) -> list[str]:
    """Lists the addresses, in the kernel's hexadecimal, at which this machine listens on it."""
    tables = Path("/proc/net").glob("tcp*")
    rows = [line.split() for table in tables for line in table.read_text().splitlines()]
    return [
        row[1].split(":")[0] for row in rows if row[1].endswith(f":{port:04X}") and row[3] == "0A"
    ]


def is_echoed(port: int) -> bool:
    data = random.randbytes(200_000)
    with socket.create_connection(("127.0.0.1", port), TIMEOUT) as connection:

        def send() -> None:
            connection.sendall(data)
            connection.shutdown(socket.SHUT_WR)

        with ThreadPoolExecutor() as sender:
            sender.submit(send)
            return connection.makefile("rb").read() == data


with subprocess.Popen([*sys.argv[1:], "0", str(CLIENTS)], stdout=subprocess.PIPE) as server:
    assert server.stdout
    port = int(server.stdout.readline())
    print("listens at", *addresses_of(port))
    with ThreadPoolExecutor(CLIENTS) as pool:
        print("echoed", sum(pool.map(is_echoed, [port] * CLIENTS)))
print("status", server.returncode)
print("listens at", *addresses_of(port), "nothing")

with socket.create_server(("127.0.0.1", 0)) as taken:
    command = [*sys.argv[1:], str(taken.getsockname()[1]), "0"]
    print(subprocess.run(command, capture_output=True, text=True, check=False).stderr)
