"""check_permits.py RUNTIME: lists the private libc's system calls that no HIVE_ALLOW permits."""

import re
import sys
from pathlib import Path

# Their buffers cannot be checked, so the link step refuses them.
NEVER = {"ioctl", "mount", "prctl"}

runtime = Path(sys.argv[1])
table = (runtime / "domain/permits.c").read_text()
permits = {name: {name} for name in re.findall(r"SAME\((\w+)\)", table)}
for name, parties in re.findall(r"CALL\((\w+), (.*)", table):
    permits[name] = set(re.findall(r"BY\((\w+)\)", parties))

count = 0
for folder in ("domain", "libc/glibc", "libc/process", "libc/thread", "libc/wrappers"):
    for path in sorted((runtime / folder).rglob("*.c")):
        for line in path.read_text().splitlines():
            row = re.match(r"(?:MOVE|SYSTEM)\((\w+?)(?:64)?,", line)
            for name in set(re.findall(r"\bSYS_(\w+)", line)) - NEVER:
                count += 1
                if name not in permits or (row and row[1] not in permits[name]):
                    print(f"{path.name}: no permit for {name} in: {line.strip()}")
print(count, "calls")
