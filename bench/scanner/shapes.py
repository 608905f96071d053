"""Programs of a given size, each shaped to be the worst for one part of the scanner."""

import struct
from collections.abc import Callable
from dataclasses import dataclass

from . import elf
from .program import DATA, DOMAINS, HOST, Program, words

MASKED = struct.pack(
    "<8I",
    0x9240D80E,  # and x14, x0, #0x7fffffffffffff
    0xF86E6A41,  # ldr x1, [x18, x14]
    0xAA0E024F,  # orr x15, x18, x14
    0xA9010DE2,  # stp x2, x3, [x15, #16]
    0xD10043FF,  # sub sp, sp, #16
    0xF90003E1,  # str x1, [sp]
    0x8B020020,  # add x0, x1, x2
    0x4EA28420,  # add v0.4s, v1.4s, v2.4s
)
UNMASKED = struct.pack("<I", 0xF9400000)  # ldr x0, [x0]
WRPKRU = b"\x0f\x01\xef"
GATE = WRPKRU + b"\x85\xc0\x75\x01\xc3\xcc"  # test %eax, %eax; jnz 1f; ret; 1: int3
PLAIN = b"\x48\x8b\x47\x08\x0f\xaf\xc6\x0f\x1f\x00"  # mov 8(%rdi), %rax; imul %esi, %eax; nop


def fill(unit: bytes, size: int) -> bytes:
    return unit * (size // len(unit))


def in_domains(unit: bytes, size: int) -> elf.File:
    """No branch ends a run. A domain holds less than 8 MiB."""
    return Program("aarch64", domains=[fill(unit, size // 14)] * 14).link()


def in_host(code: bytes) -> elf.File:
    return Program("x86_64", host=code).link()


def segments(size: int) -> elf.File:
    file = Program("x86_64").link()
    for index in range(1, 111):
        file.load(elf.R | elf.X, HOST + (index << 20), fill(PLAIN, size // 110) + WRPKRU)
    return file


def relocations(size: int) -> elf.File:
    bitmaps = size // (8 * 64)
    relr = words(DATA, *[2**64 - 1] * bitmaps)
    return Program("x86_64", domains=[b""] * 14, data=bytes(size), relr=relr).link()


def symbols(size: int) -> elf.File:
    """A finding makes the scanner read them."""
    file, count = in_host(WRPKRU), size // 32
    for index in range(count):
        file.symbol(file.name(f"{index:07}"), HOST + index * 7919 % count, 1)
    return file


def one_name(size: int) -> elf.File:
    file = in_host(WRPKRU)
    name = file.name("n" * (size // 2))
    for index in range(size // 48):
        file.symbol(name + index, DOMAINS)
    return file


def sections(size: int) -> elf.File:
    file = Program("x86_64").link()
    for index in range(size // 72):
        file.section(file.name(f"{index:07}"), elf.SHT_SYMTAB, 0, size // 24 * 12)
    return file


def entries(size: int, name: Callable[[int], str]) -> elf.File:
    return Program("x86_64").link_with_names([name(index) for index in range(size // 600)])


@dataclass(frozen=True)
class Shape:
    make: Callable[[int], elf.File]
    # What hive-scan exits with.
    status: int = 0
    option: str = "--quiet"


SHAPES = {
    "AArch64, masked code": Shape(lambda size: in_domains(MASKED, size)),
    "AArch64, host code": Shape(lambda size: Program("aarch64", host=fill(MASKED, size)).link()),
    "AArch64, only violations": Shape(lambda size: in_domains(UNMASKED, size), 1),
    "AArch64, doors": Shape(lambda size: Program("aarch64", doors=size // 32).link()),
    "x86-64, code": Shape(lambda size: in_host(fill(PLAIN, size))),
    "x86-64, only violations": Shape(lambda size: in_host(fill(WRPKRU, size)), 1),
    "x86-64, only gates": Shape(lambda size: Program("x86_64", trusted=fill(GATE, size)).link()),
    "x86-64, prefixes": Shape(lambda size: in_host((fill(b"\x66", size // 20) + WRPKRU) * 20), 1),
    "x86-64, segments": Shape(segments, 1),
    "x86-64, relocations": Shape(relocations),
    "symbols": Shape(symbols, 1),
    "symbols that share a name": Shape(one_name, 1),
    "a report, of sections": Shape(sections, 0, "--report"),
    "a report, of namesakes": Shape(lambda size: entries(size, lambda _: "e" * 60), 0, "--report"),
    "a picture, of wide names": Shape(
        lambda size: entries(size, lambda index: f"e{index:075}"), 0, "--report=svg"
    ),
}
