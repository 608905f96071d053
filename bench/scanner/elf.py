"""Writes ELF files that no linker would, for the benchmark and the scanner's tests."""

import struct
from dataclasses import astuple, dataclass
from pathlib import Path

ET_REL, ET_EXEC, ET_DYN = 1, 2, 3
PT_LOAD, PT_DYNAMIC, PT_NOTE, PT_GNU_STACK, PT_GNU_RELRO = 1, 2, 4, 0x6474E551, 0x6474E552
X, W, R = 1, 2, 4
SHT_PROGBITS, SHT_SYMTAB, SHT_STRTAB, SHT_NOBITS = 1, 2, 3, 8
MACHINES = {"x86_64": 62, "aarch64": 183}
PAGES = {"x86_64": 1 << 12, "aarch64": 1 << 16}

GLOBAL_FUNCTION, LOCAL_FUNCTION, SOURCE_FILE = 0x12, 0x02, 0x04
# Enough for more program headers than the scanner allows.
HEADER_ROOM = 8192


def align(value: int, unit: int) -> int:
    return -(-value // unit) * unit


@dataclass
class Segment:
    kind: int
    flags: int
    offset: int = 0
    address: int = 0
    file_size: int = 0
    size: int = 0

    def pack(self) -> bytes:
        kind, flags, offset, address, *sizes = astuple(self)
        return struct.pack("<2I6Q", kind, flags, offset, address, address, *sizes, 8)


class File:
    """Names are offsets into one table of strings. All symbols are in section 1, which is code."""

    def __init__(self, arch: str, kind: int) -> None:
        self.arch, self.kind, self.page, self.entry = arch, kind, PAGES[arch], 0
        self.body = bytearray(HEADER_ROOM)
        self.segments: list[Segment] = []
        self.strings = bytearray(1)
        self.symbols = bytearray(24)
        self.sections = bytearray()
        self.section(self.name(".text"), SHT_NOBITS, 0, 1 << 32, flags=6)

    def append(self, contents: bytes, alignment: int = 8) -> int:
        """Returns the offset."""
        offset = align(len(self.body), alignment)
        self.body += bytes(offset - len(self.body)) + contents
        return offset

    def load(self, flags: int, address: int, contents: bytes) -> Segment:
        """Code gets its pages of the file to itself."""
        offset = self.append(contents, self.page if flags & X else PAGES["x86_64"])
        self.append(b"", self.page if flags & X else 1)
        self.segments.append(Segment(PT_LOAD, flags, offset, address, *[len(contents)] * 2))
        return self.segments[-1]

    def name(self, text: str) -> int:
        offset = len(self.strings)
        self.strings += text.encode() + b"\0"
        return offset

    def symbol(self, name: int, address: int, size: int = 0, info: int = GLOBAL_FUNCTION) -> None:
        self.symbols += struct.pack("<IBBHQQ", name, info, 0, 1, address, size)

    def section(self, name: int, kind: int, offset: int, size: int, flags: int = 0) -> None:
        self.sections += self.pack_section(name, kind, offset, size, flags)

    def text_section(self, name: str, text: str) -> None:
        contents = text.encode()
        self.section(self.name(name), SHT_PROGBITS, self.append(contents), len(contents))

    @staticmethod
    def pack_section(name: int, kind: int, offset: int, size: int, flags: int = 0) -> bytes:
        links = (2, 1, 8, 24) if kind == SHT_SYMTAB else (0, 0, 1, 0)
        return struct.pack("<2I4Q2I2Q", name, kind, flags, 0, offset, size, *links)

    def write(self, path: Path) -> None:
        strings, symbols = self.append(bytes(self.strings)), self.append(bytes(self.symbols))
        # Section 0 gives their number, which can then exceed 16 bits.
        table = self.append(
            self.pack_section(0, 0, 0, len(self.sections) // 64 + 3)
            + self.sections[:64]
            + self.pack_section(0, SHT_STRTAB, strings, len(self.strings))
            + self.pack_section(0, SHT_SYMTAB, symbols, len(self.symbols))
            + self.sections[64:]
        )
        headers = struct.pack(
            "<16s2HI3QI6H",
            *(b"\x7fELF\2\1\1", self.kind, MACHINES[self.arch], 1, self.entry, 64, table),
            *(0, 64, 56, len(self.segments), 64, 0, 2),
        ) + b"".join(segment.pack() for segment in self.segments)
        self.body[: len(headers)] = headers
        path.write_bytes(self.body)
