"""usage: https_clients.py NGINX ECHO KEYS

Runs ordinary clients against both programs, and has nginx fork and reload."""

import os
import re
import signal
import socket
import ssl
import subprocess
import sys
from pathlib import Path

from https_server import FILES, SUITE_12, HttpsServer, fetch, finish_fetch
from nginx_server import runner_of
from waiting import TIMEOUT, wait_until

VERSIONS = ssl.TLSVersion.TLSv1_2, ssl.TLSVersion.TLSv1_3


def run(*command: object, stdin: bytes = b"") -> bytes:
    words = list(map(str, command))
    return subprocess.run(
        words, input=stdin, stdout=subprocess.PIPE, timeout=TIMEOUT, check=True
    ).stdout


def run_clients(server: HttpsServer, version: str) -> None:
    address, certificate = f"127.0.0.1:{server.tls_port}", server.keys / "rsa.crt"
    options: tuple[object, ...]
    for name, content in FILES.items():
        options = f"--tlsv{version}", "--tls-max", version, "--ciphers", SUITE_12, "--noproxy", "*"
        same = run("curl", "-sS", *options, "--cacert", certificate, f"https://{address}/{name}")
        print(f"curl: {name} is", "the same" if same == content else "DIFFERENT")

    options = f"-tls{version.replace('.', '_')}", "-cipher", SUITE_12, "-CAfile", certificate
    request = b"GET /1k HTTP/1.0\r\n\r\n"
    text = run("openssl", "s_client", "-connect", address, "-ign_eof", *options, stdin=request)
    assert FILES["1k"] in text
    print("s_client:", *re.findall(r"New, (.*)", text.decode("latin-1")))

    for keep_alive in [], ["-k"]:
        options = "-q", "-n", 12, "-c", 4, "-f", f"TLS{version}", *keep_alive
        report = run("ab", *options, f"https://{address}/128k").decode()
        facts = re.findall(r"(?:Length|Complete requests|Failed requests): +(\d+)", report)
        print("ab: {} bytes, {} requests, {} failed".format(*facts))


def stop(pid: int) -> None:
    os.kill(pid, signal.SIGSTOP)
    wait_until(lambda: "(stopped)" in Path(f"/proc/{pid}/status").read_text())


def resume_in_each_worker(
    server: HttpsServer, context: ssl.SSLContext, session: ssl.SSLSession | None
) -> None:
    """A worker that is stopped leaves the connection to the other."""
    workers = server.workers()[-2:]
    for idle, busy in workers, workers[::-1]:
        try:
            stop(idle)
            with server.connect_tls(context, session) as client:
                assert fetch(client, "1k") == busy
                print(client.version(), "resumed" if client.session_reused else "NOT resumed")
        finally:
            os.kill(idle, signal.SIGCONT)


def reload(server: HttpsServer) -> None:
    before = len(server.workers())
    server.process.send_signal(signal.SIGHUP)
    wait_until(lambda: len(server.log("gracefully shutting down")) == before)
    wait_until(lambda: len(server.workers()) == before + 2)


def fork_and_reload(server: HttpsServer, version: ssl.TLSVersion) -> None:
    context = server.client(version)
    with server.connect_tls(context) as client:
        worker = fetch(client, "1k")
        resume_in_each_worker(server, context, client.session)

        # nginx closes a connection that is between requests.
        client.sendall(b"GET /1k HTTP/1.1\r\nHost: h\r\n\r\nGET /128k HTTP/1.1\r\n")
        client.recv(1)
        reload(server)
        assert finish_fetch(client, "128k") == worker
        print("a request outlived the reload")
        resume_in_each_worker(server, context, client.session)


def try_echo(program: Path, keys: Path) -> None:
    command = [*runner_of(program), str(program), f"{keys}/ec.crt", f"{keys}/ec.key"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            address = "127.0.0.1", int(server.stdout.readline())
            context = ssl.create_default_context(cafile=keys / "ec.crt")
            with context.wrap_socket(socket.socket(), server_hostname=address[0]) as client:
                client.settimeout(TIMEOUT)
                client.connect(address)
                client.sendall(b"hello")
                print("echo:", client.recv(100).decode())
        finally:
            server.kill()


def main(nginx: Path, echo: Path, keys: Path) -> None:
    with HttpsServer(nginx, keys, workers=2) as server:
        for number in "1.2", "1.3":
            print("== TLS", number)
            run_clients(server, number)
        for version in VERSIONS:
            fork_and_reload(server, version)

        server.install_key("ec")
        reload(server)
        with server.connect_tls(server.client(VERSIONS[0], "ec")) as client:
            fetch(client, "128k")
            print("with a new key:", *(client.cipher() or ())[:1])
        print("complaints:", server.log(r"\[(?:error|crit|alert|emerg)\].*"))
    try_echo(echo, keys)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
