"""plant.py PROGRAM COPY OLD NEW: copies a program, with one instruction changed."""

import shutil
import sys
from pathlib import Path

program, copy = map(Path, sys.argv[1:3])
old, new = (int(word, 16).to_bytes(4, "little") for word in sys.argv[3:])
contents = program.read_bytes()
assert contents.count(old) == 1
copy.write_bytes(contents.replace(old, new))
shutil.copymode(program, copy)
