"""usage: nginx_requests.py PLAIN PROTECTED

Sends both the same requests, good and bad, and compares what they answer and log."""

import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from nginx_server import Server, status_of

FIRST_BUFFER = 64
SETTINGS = "large_client_header_buffers 2 512; client_header_buffer_size %d; %s"
MUTANTS = 300

HOST = b"Host: h\r\n"
CHUNKED = b"GET / HTTP/1.1\r\n" + HOST + b"Transfer-Encoding: chunked\r\n\r\n"


def get(target: bytes, headers: bytes = b"") -> bytes:
    return b"GET %b HTTP/1.1\r\n%b%b\r\n" % (target, HOST, headers)


SAMPLES = {
    "simple": get(b"/style.css?a=1", b"X-Note:  two words \r\n"),
    "absolute": b"HEAD http://other:80/a/..//%73tyle.css?q#f HTTP/1.0\r\nX-NOTE:n\r\n\r\n",
    "no path": get(b"http://[::1]?q"),
    "only a host": get(b"http://other"),
    "version 0.9": b"GET /index.html\r\n",
    "odd headers": get(b"/", b"a_b: 1\r\nEmpty:\r\nBare\n" + b"N" * 40 + b": v\r\n"),
    "many headers": get(b"/", b"A:\n" * 40 + b"X-Note: last\r\n"),
    "two hosts": get(b"/", HOST + b"X-Note: unread\r\n"),
    "chunked": CHUNKED + b"3;x\r\nabc\r\nA\r\n0123456789\r\n0\r\nT: v\r\n\r\n" + get(b"/style.css"),
    "bad method": b"get / HTTP/1.1\r\n\r\n",
    "bad version": b"GET / HTTP/2.0\r\n\r\n",
    "above the root": get(b"/a/../../index.html"),
    "bad header": get(b"/", b"A b: c\r\n"),
    "bad chunk": CHUNKED + b"fffffffffffffffff\r\n",
    "long target": get(b"/" + b"a" * 600),
    "long header": get(b"/", b"X-Note: " + b"a" * 600 + b"\r\n"),
}


def shifted() -> Iterator[bytes]:
    """Empty lines move the end of the first buffer, where parsing must stop and resume."""
    for name in "simple", "absolute", "no path", "odd headers", "chunked":
        for shift in range(1, FIRST_BUFFER + 2):
            yield b"\n" * shift + SAMPLES[name]


def mutants() -> Iterator[bytes]:
    chance = random.Random(1)
    pieces = [b"", b"/..", b"%2f", b"%2e", b"\r\n", *(bytes([c]) for c in b"/.?#%+: \r\n\0_0H\xff")]
    for _ in range(MUTANTS):
        request = bytearray(chance.choice(list(SAMPLES.values())))
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(min(len(request), chance.choice([30, 130])))
            request[at : at + chance.randint(0, 1)] = chance.choice(pieces)
        yield bytes(request)


def answer(server: Server, request: bytes) -> bytes:
    return re.sub(rb"Date: .*\n|:%d" % server.port, b"", server.exchange(request))


def compare(settings: str, requests: list[bytes]) -> list[bytes]:
    with (
        Server(Path(sys.argv[1]), settings) as plain,
        Server(Path(sys.argv[2]), settings) as protected,
    ):
        replies = [answer(protected, request) for request in requests]
        for request, reply in zip(requests, replies, strict=True):
            assert reply == answer(plain, request), request
        complaints = plain.log("client sent .*")
        assert protected.log("client sent .*") == complaints
        print(f"the same {len(replies)} answers and {len(complaints)} complaints")
        print("alerts:", protected.log(r"\[alert\].*"))
    return replies


def main() -> None:
    requests = [*SAMPLES.values(), *mutants()]
    compare(SETTINGS % (FIRST_BUFFER, "underscores_in_headers on;"), [*requests, *shifted()])
    replies = compare(SETTINGS % (512, ""), requests)
    for name, reply in zip(SAMPLES, replies, strict=False):
        seen = re.findall(rb"(?:Content-Type|X-Seen): (.*)\r", reply)
        print(f"{name}: {status_of(reply).strip()}", *(each.decode() for each in seen))


if __name__ == "__main__":
    main()
