"""Prints a source file with the insertions that Clang's diagnostics, on stdin, suggest."""

import re
import sys
from pathlib import Path

lines = Path(sys.argv[1]).read_text().splitlines(keepends=True)
found = re.findall(r'^fix-it:".*":\{(\d+):(\d+)-.*\}:"(.*)"$', sys.stdin.read(), re.MULTILINE)
for row, column, text in sorted({(int(r) - 1, int(c) - 1, t) for r, c, t in found}, reverse=True):
    lines[row] = lines[row][:column] + text + lines[row][column:]
sys.stdout.writelines(lines)
