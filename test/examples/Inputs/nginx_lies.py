"""usage: nginx_lies.py PROGRAM...

Asks the parser of nginx-liar.c for each of its lies."""

import sys
from pathlib import Path

from nginx_server import Server, status_of

LIES = ["none", "code", "store", "unlisted", "range", "ahead", "order", "bounds", "chunk"]
# Reading ahead stops at the underscore.
REQUEST = (
    "GET /?%s HTTP/1.1\r\nX-Note: 1\r\nA_B: 1\r\nHost: h\r\nTransfer-Encoding: chunked\r\n\r\n"
    "1\r\na\r\n0\r\n\r\n"
)

if __name__ == "__main__":
    for program in map(Path, sys.argv[1:]):
        print(f"== {program.name}")
        with Server(program) as server:
            for lie in LIES:
                reply = server.exchange((REQUEST % lie).encode())
                print(f"{lie}:", "an over-read" if b"A_B" in reply else status_of(reply))
            print("rewinds:", len(server.log("was rewound")))
            print("workers that died:", len(server.log("exited on signal")))
