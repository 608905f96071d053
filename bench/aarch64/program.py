"""The code and the function names of a static AArch64 program."""

import bisect
import struct
from pathlib import Path

from tools import BenchError, run

INSTRUCTION_SIZE = 4
PT_LOAD = 1


def code_symbols(llvm: Path, path: Path, *options: str) -> list[tuple[int, str]]:
    """Addresses and names, without the suffix that names a domain."""
    listing = run(llvm / "llvm-nm", "--defined-only", "--format=bsd", *options, path)
    rows = (line.split() for line in listing.splitlines())
    return [
        (int(row[0], 16), row[2].split(".hive.")[0])
        for row in rows
        if len(row) == 3 and row[1] in "tTwW"
    ]


def defined_functions(llvm: Path, objects: list[Path]) -> set[str]:
    # Hive gives an object a weak call out for each function it imports, such as memcmp.
    return {name for path in objects for _, name in code_symbols(llvm, path, "--no-weak")}


class Program:
    def __init__(self, llvm: Path, path: Path) -> None:
        self._path = path
        self._symbols = sorted(code_symbols(llvm, path))
        self._image = path.read_bytes()
        (table,) = struct.unpack_from("<Q", self._image, 0x20)
        entry_size, count = struct.unpack_from("<HH", self._image, 0x36)
        headers = (
            struct.unpack_from("<I4xQQ8xQ", self._image, table + i * entry_size)
            for i in range(count)
        )
        self._segments: list[tuple[int, int, int]] = [
            (offset, start, size) for kind, offset, start, size in headers if kind == PT_LOAD
        ]

    def instruction_at(self, address: int) -> bytes:
        for offset, start, size in self._segments:
            if start <= address < start + size:
                position = offset + address - start
                return self._image[position : position + INSTRUCTION_SIZE]
        raise BenchError(f"{self._path} ran code at {address:#x}, outside its file")

    def function_at(self, address: int) -> str:
        index = bisect.bisect_right(self._symbols, address, key=lambda s: s[0])
        return self._symbols[index - 1][1] if index else "(unknown)"
