"""Gives hive-scan changed copies of a program, and lists the changes that it missed.

All that is known of the program comes from LLVM's tools, and none of it from the scanner.
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

COPIES_AT_ONCE = 32


class Mutant(NamedTuple):
    address: int
    contents: bytes
    # Where the finding must be.
    blamed: int


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True)


class Program:
    def __init__(self, path: Path) -> None:
        subprocess.run(["hive-scan", "--quiet", path], check=True)
        self.path, self.contents = path, path.read_bytes()
        headers = output_of("llvm-readelf", "--segments", "--sections", "--wide", path)
        # The addresses of each executable segment, and what turns one into an offset.
        self.code = {
            range(int(address, 16), int(address, 16) + int(size, 16)): int(offset, 16)
            - int(address, 16)
            for offset, address, size in re.findall(r"LOAD +(\w+) (\w+) \w+ (\w+) .*E 0x", headers)
        }
        self.sections = re.findall(r"\] (\S+) +PROGBITS .* AX", headers)
        self.missed = 0

    def offset(self, address: int) -> int:
        return next(address + shift for span, shift in self.code.items() if address in span)

    def read(self, address: int, size: int) -> bytes:
        offset = self.offset(address)
        return self.contents[offset : offset + size]

    def instructions(self, section: str) -> list[tuple[int, str]]:
        return disassemble(self.path, "-j", section)

    def survivors(self, copies: Sequence[Sequence[Mutant]]) -> Iterator[Mutant]:
        with tempfile.TemporaryDirectory() as work:
            for index, mutants in enumerate(copies):
                contents = bytearray(self.contents)
                for mutant in mutants:
                    offset = self.offset(mutant.address)
                    contents[offset : offset + len(mutant.contents)] = mutant.contents
                Path(work, str(index)).write_bytes(contents)
            command = ["hive-scan", "--max-findings=0", *map(str, range(len(copies)))]
            result = subprocess.run(command, cwd=work, capture_output=True, text=True, check=False)
        if result.returncode not in (0, 1):
            sys.exit(f"hive-scan gave no verdict: {result.stderr[-500:]}")
        found = set(re.findall(r"^\d+: error: 0x\w+", result.stderr, re.MULTILINE))
        for index, mutants in enumerate(copies):
            yield from (m for m in mutants if f"{index}: error: {m.blamed:#x}" not in found)

    def check(self, title: str, copies: Iterable[Sequence[Mutant]], harmless: bool = False) -> None:
        """Each copy has some of the mutants. Harmless ones must all survive, and others none."""
        count, survivors = 0, list[Mutant]()
        pending = filter(None, copies)
        while batch := list(islice(pending, COPIES_AT_ONCE)):
            count += sum(map(len, batch))
            survivors += self.survivors(batch)
        print(f"{title}: {count} mutants, {len(survivors)} accepted")
        if len(survivors) != (count if harmless else 0):
            self.missed += 1
            for mutant in survivors[:20]:
                print(f"  {mutant.address:#x}: {mutant.contents.hex()}")


def disassemble(path: Path, *options: str) -> list[tuple[int, str]]:
    """Returns the address and text of each instruction."""
    listing = output_of(
        "llvm-objdump", "-dz", "--no-show-raw-insn", "--no-print-imm-hex", *options, path
    )
    return [
        (int(address, 16), " ".join(re.split("//|# ", text)[0].split()))
        for address, text in re.findall(r"^ *([0-9a-f]+): (.*)", listing, re.MULTILINE)
    ]
