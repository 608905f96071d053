"""Checks that a mark stands in an x86-64 program's code only before a function."""

import re
import subprocess
import sys

program = sys.argv[1]
code = subprocess.check_output(["llvm-objdump", "-d", "--no-show-raw-insn", program], text=True)
# A blank line comes before each function.
found = re.findall(r"movabsq\s+\$(-?0x\w+).*\n(?!\n)", code)
immediates = [int(text, 16) % 2**64 for text in found]


def is_mark(number: int) -> bool:
    return number & 0xC0C0C0C0C0C0C0FF == 0x404040404040401F


assert any(is_mark(-number % 2**64) for number in immediates), "no call is checked"
assert not any(map(is_mark, immediates)), "an instruction ends in a mark"
