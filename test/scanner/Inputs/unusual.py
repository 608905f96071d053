"""unusual.py CASE PATH: writes a file that is usual but for what the case's function does."""

import sys
from pathlib import Path

from scanner import elf, shapes
from scanner.elf import PT_LOAD, R, Segment, W, X
from scanner.program import CONSTANTS, DATA, DOORS, HOST, NOTE, Program, record, words

R_X86_64_TLSDESC = 36


def usual() -> elf.File:
    return Program("x86_64").link_with_names(["entry"])


def empty_segment() -> elf.File:
    file = usual()
    offset = file.append(bytes(8) + shapes.WRPKRU, file.page)
    file.segments.append(Segment(PT_LOAD, R | X, offset + 8, DATA + file.page + 8))
    return file


def hidden_doors() -> elf.File:
    """The second segment brings a page whose door leads to address 0."""
    file = Program("aarch64").link()
    offset = file.append(bytes(72), file.page)
    file.segments.append(Segment(PT_LOAD, R, offset + 64, DOORS + 64, 8, 8))
    return file


def wiped_doors() -> elf.File:
    file = usual()
    doors = next(segment for segment in file.segments if segment.address == DOORS)
    file.segments.append(Segment(PT_LOAD, R | W, doors.offset + 64, DOORS + 64, 0, 8))
    return file


def shared_page() -> elf.File:
    file = wiped_doors()
    file.segments[-1].file_size = 8
    return file


def execute_only() -> elf.File:
    file = usual()
    next(segment for segment in file.segments if segment.address == HOST).flags = X | 1 << 20
    return file


def misplaced_note() -> elf.File:
    file = usual()
    file.body = file.body.replace(words(NOTE), words(NOTE + file.page))
    return file


def wide_relocation() -> elf.File:
    file = Program("x86_64", rela=words(DOORS - 8, R_X86_64_TLSDESC, 0)).link()
    file.load(R | W, DOORS - file.page, bytes(file.page))
    return file


def repeated_relocations() -> elf.File:
    return Program("x86_64", data=bytes(512), relr=words(DATA, 2**64 - 1) * 1000).link()


def headers(count: int = 128) -> elf.File:
    file = usual()
    file.segments += [Segment(0, 0)] * (count - len(file.segments))
    return file


def more_headers() -> elf.File:
    return headers(129)


def large_notes() -> elf.File:
    file, size = usual(), 2**20 + 16
    file.segments.append(Segment(elf.PT_NOTE, R, file.append(bytes(size)), CONSTANTS, size, size))
    return file


def one_name() -> elf.File:
    return shapes.one_name(100_000)


def with_record(text: str) -> elf.File:
    file = usual()
    file.text_section(".hive.record", text)
    return file


def deep_record() -> elf.File:
    return with_record('{"\\"]]": ' * 100_000)


def crowded_records() -> elf.File:
    return with_record("{}\n" * 500_001)


def brackets_in_names() -> elf.File:
    return with_record(record(file='"[{' * 100))


if __name__ == "__main__":
    globals()[sys.argv[1].replace("-", "_")]().write(Path(sys.argv[2]))
