"""Fails if glibc has another name for a private function, and the private libc lacks it."""

import sys
from pathlib import Path

SUFFIX = ".hive.__template"
FORMS = ("{}64", "__{}_chk", "__{}_2", "{}_unlocked", "__isoc99_{}", "__isoc23_{}", "__xpg_{}")
# It takes only a stream.
HARMLESS = {"getc_unlocked"}

private_list, glibc_list = (Path(path).read_text().split() for path in sys.argv[1:])
private = {name.removesuffix(SUFFIX) for name in private_list if name.endswith(SUFFIX)}
glibc = {name.partition("@")[0] for name in glibc_list}

others = {form.format(name) for name in private for form in FORMS} & glibc
missing = others - private - HARMLESS
if missing or "__read_chk" not in others:
    sys.exit(f"missing: {' '.join(sorted(missing))}")
