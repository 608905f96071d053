"""Runs a program under QEMU with the plugin in count.c."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from aarch64.tracer import require_plugins

# As in counts.h.
MAX_THREADS = 64
COUNTS = struct.Struct("=QQ")


@dataclass(frozen=True)
class Counter:
    qemu: list[str]  # The command to put before the program.
    file: Path

    def read(self) -> list[tuple[int, int]]:
        """Each thread's instructions and system calls so far."""
        return list(COUNTS.iter_unpack(self.file.read_bytes()))

    def busiest_since(self, before: list[tuple[int, int]]) -> tuple[int, int]:
        """What the thread that has run the most has added to its counts."""
        pairs = zip(before, self.read(), strict=True)
        return max((new[0] - old[0], new[1] - old[1]) for old, new in pairs)


@contextmanager
def counting(qemu: str, plugin: Path) -> Iterator[Counter]:
    require_plugins(qemu)
    with TemporaryDirectory(prefix="hive-bench-") as name:
        link, file = Path(name, "count.so"), Path(name, "counts")
        # QEMU splits the option at commas, which a build's path might hold.
        link.symlink_to(plugin.resolve())
        file.write_bytes(bytes(MAX_THREADS * COUNTS.size))
        yield Counter([qemu, "-cpu", "max", "-plugin", f"{link},out={file}"], file)
