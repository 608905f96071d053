"""The least that the scanner accepts as a program, with parts of any size."""

import json
import struct
from collections.abc import Sequence
from dataclasses import dataclass

from . import elf
from .elf import R, Segment, W, X

# Each part has room to grow. NOTE is where struct hive_image lies.
CONSTANTS, HOST, TRUSTED, DOMAINS, RELRO, DOORS, VARIABLES, DATA = (
    part << 28 for part in (1, 2, 3, 4, 12, 13, 14, 15)
)
NOTE, NAMES, TABLES = CONSTANTS + 24, CONSTANTS + 0x600, CONSTANTS + 0x700
DOMAIN_STEP, DOOR_SIZE = 1 << 27, 32
RETURN = {"x86_64": b"\xc3", "aarch64": struct.pack("<I", 0xD65F03C0)}
DT_RELA, DT_RELASZ, DT_BIND_NOW, DT_RELRSZ, DT_RELR = 7, 8, 24, 35, 36


def words(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}Q", *values)


@dataclass
class Program:
    """Its domains are d1, d2 and so on. Every door leads to d1."""

    arch: str
    host: bytes = b""
    trusted: bytes = b""
    domains: Sequence[bytes] = (b"",)
    doors: int = 1
    # These three are for x86-64.
    data: bytes = bytes(8)
    rela: bytes = b""
    relr: bytes = b""

    def __post_init__(self) -> None:
        self.is_x86, self.page = self.arch == "x86_64", elf.PAGES[self.arch]

    def code_of(self, index: int) -> tuple[int, int]:
        start = DOMAINS + index * DOMAIN_STEP
        return start, start + elf.align(len(self.domains[index] + RETURN[self.arch]), self.page)

    def variables_of(self, index: int) -> tuple[int, int]:
        return VARIABLES + index * self.page, VARIABLES + (index + 1) * self.page

    def note(self) -> bytes:
        trusted = elf.align(len(self.trusted + RETURN[self.arch]), self.page)
        image = struct.pack("<2IQ", 1, 0, len(self.domains))
        image += words(TRUSTED, TRUSTED + trusted, DOORS, DOORS + self.doors * DOOR_SIZE)
        image += words(0, 0, 0, 0, *[0 if self.is_x86 else TRUSTED] * 4, NOTE)
        for index in range(len(self.domains)):
            image += words(NAMES + 4 * index, 0, *self.code_of(index), *self.variables_of(index))
            image += words(0, 0, 0, 0)
        return struct.pack("<3I12s", 5, len(image), 1, b"Hive") + image

    def link(self) -> elf.File:
        file = elf.File(self.arch, elf.ET_DYN if self.is_x86 else elf.ET_EXEC)
        file.entry = HOST
        note = self.note()
        names = b"".join(b"d%-3d" % (n + 1) for n in range(len(self.domains))).replace(b" ", b"\0")
        thunks = range(DOORS, DOORS + self.doors * DOOR_SIZE, DOOR_SIZE)
        relr = words(*thunks) + self.relr if self.is_x86 else b""
        constants = (note.ljust(NAMES - CONSTANTS, b"\0") + names).ljust(TABLES - CONSTANTS, b"\0")
        offset = file.load(R, CONSTANTS, constants + relr + self.rela).offset
        file.segments.append(Segment(elf.PT_NOTE, R, offset, CONSTANTS, len(note), len(note)))
        file.segments.append(Segment(elf.PT_GNU_STACK, R | W))

        file.load(R | X, HOST, self.host + RETURN[self.arch])
        file.load(R | X, TRUSTED, self.trusted + RETURN[self.arch])
        for index, code in enumerate(self.domains):
            file.load(R | X, self.code_of(index)[0], code + RETURN[self.arch])
        if self.is_x86:
            tags = words(DT_BIND_NOW, 0, DT_RELR, TABLES, DT_RELRSZ, len(relr))
            tags += words(DT_RELA, TABLES + len(relr), DT_RELASZ, len(self.rela), 0, 0)
            offset = file.load(R | W, RELRO, tags).offset
            file.segments.append(Segment(elf.PT_DYNAMIC, R, offset, RELRO, len(tags), len(tags)))
            file.segments.append(Segment(elf.PT_GNU_RELRO, R, offset, RELRO, 0, self.page))
        file.load(R | W if self.is_x86 else R, DOORS, words(DOMAINS, 1, 0, 0) * self.doors)
        size = len(self.domains) * self.page
        file.segments.append(Segment(elf.PT_LOAD, R | W, 0, VARIABLES, 0, size))
        file.load(R | W, DATA, self.data)
        return file

    def link_with_names(self, entries: Sequence[str]) -> elf.File:
        """Adds all that a report reads. Each entry has a door, and makes a call of each kind."""
        self.doors = len(entries)
        file = self.link()
        for index in range(len(self.domains)):
            ends = {"text": self.code_of(index)[1], "data": self.variables_of(index)[1], "bss": 0}
            for kind, end in ends.items():
                for name in (kind, f"{kind}_end"):
                    file.symbol(file.name(f"__hive_libc_{name}.hive.d{index + 1}"), end)
        file.symbol(file.name("a.c"), 0, info=elf.SOURCE_FILE)
        file.symbol(file.name("f.thunk.hive.d1"), DOMAINS, info=elf.LOCAL_FUNCTION)
        for index, name in enumerate(entries):
            file.symbol(file.name(f"{name}.hive.d1"), DOMAINS, 4)
            file.symbol(file.name(f"{name}.hive-door"), DOORS + index * DOOR_SIZE)

        named = [{"name": name, "domain": "d1"} for name in entries]
        calls = [{"name": "out", "sites": 1}, {"name": "across", "sites": 2, "side": "d2"}]
        functions = [each | {"entry": True, "indirect": 1, "calls": calls} for each in named]
        summary = {"version": 1, "file": "a.c", "functions": functions, "pointers": named[:1]}
        file.text_section(".hive.summary", json.dumps(summary) + "\n")
        symbols = [each | {"role": "entry", "defined": True} for each in named]
        file.text_section(
            ".hive.record", record(symbols=symbols, helpers=named[:1], leaves=named[:1])
        )
        return file


def record(**fields: object) -> str:
    """Returns a line of .hive.record."""
    usual = {"version": 1, "file": "a.c", "masks": "tuned", "host_code": "none"}
    lists = {"domains": [{"name": "d1", "flags": 0}], "symbols": [], "uses": []}
    return json.dumps(usual | lists | fields) + "\n"
