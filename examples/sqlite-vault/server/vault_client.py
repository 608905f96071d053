"""A client of vault-server, as a module and as a command."""

import argparse
import socket
import sys
from pathlib import Path

KEY_SIZE = 32
TIMEOUT_SECONDS = 60


class VaultError(Exception):
    """The server refused a request."""


class Client:
    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), TIMEOUT_SECONDS)
        self._replies = self.socket.makefile("rb")

    def close(self) -> None:
        self._replies.close()
        self.socket.close()

    def receive(self) -> bytes:
        status, _, rest = self._replies.readline().partition(b" ")
        if status == b"error":
            raise VaultError(rest.decode().strip())
        if status != b"ok" or len(data := self._replies.read(int(rest))) < int(rest):
            raise ConnectionResetError("the server closed the connection")
        return data

    def ask(self, request: bytes) -> bytes:
        self.socket.sendall(request)
        return self.receive()

    def log_in(self, key: bytes) -> "Client":
        if len(key) != KEY_SIZE:
            raise ValueError(f"a key has exactly {KEY_SIZE} bytes")
        self.ask(key)
        return self

    def put(self, name: str, value: bytes) -> None:
        self.ask(f"put {word(name)} {len(value)}\n".encode() + value)

    def get(self, name: str) -> bytes:
        return self.ask(f"get {word(name)}\n".encode())

    def heartbeat(self, text: str, length: int) -> bytes:
        return self.ask(f"heartbeat {word(text)} {length}\n".encode())

    def stats(self) -> dict[str, int]:
        lines = self.ask(b"stats\n").decode().splitlines()
        return {name: int(number) for name, number in map(str.split, lines)}


def word(text: str) -> str:
    if text.split() != [text]:
        raise ValueError(f"{text!r} is not one word")
    return text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("port", type=int)
    parser.add_argument("key", type=Path, help="a file from `vault keygen`")
    parser.add_argument("verb", choices=["put", "get"], help="from standard input, or to output")
    parser.add_argument("name")
    arguments = parser.parse_args()
    client = Client(arguments.port).log_in(arguments.key.read_bytes())
    if arguments.verb == "put":
        client.put(arguments.name, sys.stdin.buffer.read())
    else:
        sys.stdout.buffer.write(client.get(arguments.name))


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError, VaultError) as error:
        sys.exit(f"vault_client.py: {error}")
