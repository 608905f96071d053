"""The frames between a client, the server and the guest. protocol.h describes them."""

import os
import socket
import struct
from enum import IntEnum

SLOTS = 16
HEADER = struct.Struct("<BBHI")
MAX_FRAME = 32768
MAX_PAYLOAD = MAX_FRAME - HEADER.size
LIMITS = 16
REQUEST = struct.Struct(f"<{2 * LIMITS}q6I")
LISTENER = struct.Struct("<QiH130s")
MERGED, PORTS, NO_MONITOR = 1, 2, 4


class Kind(IntEnum):
    DATA = 0
    END = 1
    MORE = 2
    CLOSE = 3
    REQUEST = 4
    SIGNAL = 5
    STATUS = 6
    LISTEN = 7
    LISTENING = 8
    CONNECT = 9
    OPEN = 10
    KILL = 11
    FREE = 12
    ALIVE = 13
    STOP = 14
    RETIRE = 15


def frame(kind: Kind, payload: bytes = b"", stream: int = 0, slot: int = 0) -> bytes:
    return HEADER.pack(slot, kind, len(payload), stream) + payload


def address(folder: str) -> str:
    """Names the socket of the server in `folder`, however long that path is."""
    return f"/proc/self/fd/{os.open(folder, os.O_PATH)}/socket"


def connect(folder: str) -> socket.socket | None:
    server = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    try:
        server.connect(address(folder))
    except (FileNotFoundError, ConnectionRefusedError):
        return None
    return server
