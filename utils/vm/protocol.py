"""The frames between a client, the server and the guest. protocol.h describes them."""

import os
import struct
from enum import IntEnum

SLOTS = 16
HEADER = struct.Struct("<BBH")
MAX_PAYLOAD = 32768 - HEADER.size
LIMITS = 16
REQUEST = struct.Struct(f"<{2 * LIMITS}q6I")


class Kind(IntEnum):
    DATA = 0
    MORE = 1
    CLOSE = 2
    REQUEST = 3
    SIGNAL = 4
    STATUS = 5
    OPEN = 6
    KILL = 7
    FREE = 8
    READY = 9
    STOP = 10


def frame(kind: Kind, payload: bytes = b"", slot: int = 0) -> bytes:
    return HEADER.pack(slot, kind, len(payload)) + payload


def address(folder: str) -> str:
    """Names the socket of the server in `folder`, however long that path is."""
    return f"/proc/self/fd/{os.open(folder, os.O_PATH)}/socket"
