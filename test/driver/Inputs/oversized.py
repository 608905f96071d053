"""oversized.py CASE PATH ARCH: writes an object that is over one of the link's limits."""

import sys
from pathlib import Path

from scanner import elf
from scanner.program import record

RECORDS = {
    "deep": lambda: "[" * 1_000_000,
    "long": lambda: record(padding="x" * 2**26),
    "crowded": lambda: record(padding=[{}] * 500_000),
    "file": lambda: record(file="f" * 4097),
    "domains": lambda: "".join(record(domains=[{"name": f"d{n}", "flags": 0}]) for n in range(257)),
}

case, path, arch = sys.argv[1:]
file = elf.File(arch, elf.ET_REL)
if case in RECORDS:
    file.text_section(".hive.record", RECORDS[case]())
elif case == "tables":
    file.text_section(".hive.record", record())
    file.section(0, elf.SHT_SYMTAB, 0, 0)
else:
    name = file.name("n" * 100_000)
    for index in range(100):
        file.section(name + index, elf.SHT_PROGBITS, 0, 0)
file.write(Path(path))
