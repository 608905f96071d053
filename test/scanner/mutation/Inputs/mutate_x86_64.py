"""mutate_x86_64.py PROGRAM COUNT: puts COUNT forbidden sequences at each byte, and damages gates.

One copy of the program holds many sequences, 32 bytes apart, and each needs a
finding at its own address. A damaged gate has a copy to itself.
"""

import re
import sys
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from mutants import Mutant, Program

SPACING = 32
WRPKRU, RDPKRU, NOP = b"\x0f\x01\xef", b"\x0f\x01\xee", b"\x90"
FORBIDDEN = [
    WRPKRU,
    b"\x0f\xae\x28",  # xrstor (%rax)
    b"\x0f\xae\xaf",  # xrstor 0x...(%rdi)
    b"\xf3\x0f\xae\xd0",  # wrfsbase %eax
    b"\xf3\x49\x0f\xae\xdf",  # wrgsbase %r15
    b"\xd5\x80\x01\xef",  # wrpkru, with REX2
    b"\xf3\xd5\x98\xae\xd0",  # wrfsbase %r16
]

# From a wrpkru or an xrstor to the branch that ends its check, as (start, end, text).
Gate = list[tuple[int, int, str]]


def find_gates(program: Program) -> Iterator[Gate]:
    listing = program.instructions(".hive.trusted")
    code = [(start, end, text) for (start, text), (end, _) in pairwise(listing)]
    for first, (_, _, text) in enumerate(code):
        if text.startswith(("wrpkru", "xrstor")):
            compare = next(
                index
                for index in range(first, len(code))
                if re.fullmatch(r"(cmp|test)l .*, %eax", code[index][2])
            )
            yield code[first : compare + 2]


def damage(program: Program, gate: Gate) -> Iterator[tuple[int, bytes]]:
    for start, end, text in gate[1:]:
        size = end - start
        # It returns, or forgets what it wrote, before the check.
        yield start, b"\xc3".ljust(size, NOP)
        yield start, b"\x31\xc0".ljust(size, NOP)
        if text.startswith("j"):
            # The branch leads on, and not to a trap.
            opcode = program.read(start, 1 if size == 2 else 2)
            yield start, opcode.ljust(size, b"\0")
    for start, end, _ in gate[-2:]:
        yield start, NOP * (end - start)
    start, end, _ = gate[-1]
    condition = start + (end - start > 2)
    for bit in range(4):
        yield condition, bytes([program.read(condition, 1)[0] ^ 1 << bit])


def plant(
    program: Program, sequences: Sequence[bytes], count: int, gates: list[Gate]
) -> Iterator[list[Mutant]]:
    # There a wrpkru can take over the gate's check.
    checked = {at for gate in gates for at in range(gate[0][0], gate[-1][0])}
    for turn in range(count):
        for phase in range(SPACING):
            yield [
                Mutant(at, sequence, at)
                for span in program.code
                for at in span[phase::SPACING]
                if at + len(sequence := sequences[(at + turn) % len(sequences)]) - 1 in span
                if at not in checked or not sequence.endswith(WRPKRU[1:])
            ]


def main() -> int:
    program, count = Program(Path(sys.argv[1])), int(sys.argv[2])
    gates = list(find_gates(program))
    print(f"{sum(map(len, program.code))} bytes, {len(gates)} gates")
    program.check("a forbidden sequence", plant(program, FORBIDDEN, count, gates))
    program.check(
        "a damaged check",
        ([Mutant(*change, gate[0][0])] for gate in gates for change in damage(program, gate)),
    )
    harmless = ([Mutant(gate[0][0], RDPKRU, gate[0][0])] for gate in gates)
    program.check("a harmless change", harmless, harmless=True)
    return program.missed


if __name__ == "__main__":
    sys.exit(main())
