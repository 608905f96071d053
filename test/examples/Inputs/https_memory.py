"""usage: https_memory.py DUMPER KEYS PROGRAM...

Searches what the hosts of nginx's master and worker can read, while connections are open.
The client logs their secrets, and the rest is derived from those."""

import base64
import hmac
import os
import re
import signal
import socket
import ssl
import subprocess
import sys
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from https_server import HttpsServer, fetch
from waiting import TIMEOUT, wait_until

CONNECTIONS = 4  # Of each version. Half are resumed.
PIECE = 16
HANDSHAKE = "TLS 1.3 handshake secrets and keys"

Secrets = dict[str, list[bytes]]


def private_key(path: Path) -> Secrets:
    text = subprocess.check_output(["openssl", "rsa", "-in", path, "-text", "-noout"], text=True)
    fields = re.findall(r"(?:prime\d|privateExponent|exponent\d|coefficient):\n((?: .*\n)+)", text)
    numbers = [bytes.fromhex(field.replace(":", " ")).lstrip(b"\0") for field in fields]
    assert len(numbers) == 6
    # The first third of the file has the public key, which the certificate has too.
    lines = path.read_bytes().splitlines()[1:-1]
    private_lines = lines[len(lines) // 3 :]
    assert numbers[-1] in base64.b64decode(b"".join(private_lines))
    return {"private key": [*numbers, *(number[::-1] for number in numbers), *private_lines]}


def key_block(master: bytes, client_random: bytes, server_random: bytes) -> bytes:
    seed = b"key expansion" + server_random + client_random
    return hmac.digest(master, hmac.digest(master, seed, "sha256") + seed, "sha256")


def traffic_key(secret: bytes) -> bytes:
    """For TLS_AES_256_GCM_SHA384."""
    return hmac.digest(secret, b"\0\x20\x09tls13 key\0\1", "sha384")[:32]


def connection_secrets(log: Path, server_randoms: list[bytes]) -> Secrets:
    secrets: Secrets = defaultdict(list)
    for line in log.read_text().splitlines()[1:]:
        label, *fields = line.split()
        client_random, secret = map(bytes.fromhex, fields)
        if label == "CLIENT_RANDOM":
            secrets["TLS 1.2 master secrets"].append(secret)
            block = key_block(secret, client_random, server_randoms.pop(0))
            secrets["TLS 1.2 record keys"] += block[:16], block[16:32]
        elif "HANDSHAKE" in label:
            secrets[HANDSHAKE] += secret, traffic_key(secret)
        else:
            secrets["TLS 1.3 traffic and exporter secrets"].append(secret)
            if "TRAFFIC" in label:
                secrets["TLS 1.3 record keys"].append(traffic_key(secret))
    return secrets


def stall(connection: socket.socket, context: ssl.SSLContext) -> None:
    """Takes part in a handshake, but does not send its last message."""
    incoming, outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
    client = context.wrap_bio(incoming, outgoing, server_hostname="127.0.0.1")
    while True:
        try:
            return client.do_handshake()
        except ssl.SSLWantReadError:
            connection.sendall(outgoing.read())
            data = connection.recv(65536)
            assert data
            incoming.write(data)


def make_traffic(server: HttpsServer, stack: ExitStack, log: Path) -> Secrets:
    server_randoms = []

    def observe(
        _: object, direction: str, version: int, _type: int, kind: int, data: bytes
    ) -> None:
        if (direction, version, kind) == ("read", ssl.TLSVersion.TLSv1_2, 2):
            server_randoms.append(data[6:38])

    for version in ssl.TLSVersion.TLSv1_2, ssl.TLSVersion.TLSv1_3:
        context = server.client(version)
        context.keylog_filename = str(log)
        context._msg_callback = observe  # type: ignore[attr-defined]
        session = None
        for _ in range(CONNECTIONS):
            client = stack.enter_context(server.connect_tls(context, session))
            fetch(client, "128k")
            assert client.session_reused == bool(session)
            session = None if session else client.session
    secrets = connection_secrets(log, list(server_randoms))

    # libssl wipes a handshake's keys when it ends, so one client stops short of that.
    stalled_log = log.with_suffix(".stalled")
    context.keylog_filename = str(stalled_log)
    stall(stack.enter_context(socket.create_connection(client.getpeername(), TIMEOUT)), context)
    secrets[HANDSHAKE] += connection_secrets(stalled_log, [])[HANDSHAKE]
    # The search would be of no use if it did not find these.
    return secrets | {"(public) server randoms": server_randoms}


def dump(pid: int, folder: Path) -> bytes:
    os.kill(pid, signal.SIGPWR)
    wait_until((folder / str(pid)).exists)
    pages = (folder / str(pid)).read_bytes()
    return pages.replace(bytes(4096), b"\0")


def occurs(secret: bytes, memory: bytes) -> bool:
    """A piece is enough."""
    starts = range(0, len(secret) - PIECE + 1, PIECE)
    return any(secret[start : start + PIECE] in memory for start in starts)


def search(program: Path, dumper: str, keys: Path) -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        secrets = private_key(keys / "rsa.key")
        os.environ.update(LD_PRELOAD=dumper, DUMP_TO=str(folder))
        server = stack.enter_context(HttpsServer(program, keys))
        del os.environ["LD_PRELOAD"]
        secrets |= make_traffic(server, stack, folder / "secrets")
        memory = b"".join(dump(pid, folder) for pid in [server.process.pid, *server.workers()])
    for kind, each in secrets.items():
        print(f"{kind}: {sum(occurs(secret, memory) for secret in each)} of {len(each)}")


if __name__ == "__main__":
    for program in map(Path, sys.argv[3:]):
        print(f"== {program.name}", flush=True)
        search(program, sys.argv[1], Path(sys.argv[2]))
