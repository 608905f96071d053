"""other_libc.py PROGRAM COPY: copies the program's libc.so.6, with another build ID."""

import re
import subprocess
import sys
from pathlib import Path

(libc,) = re.findall(
    r"libc.so.6 => (\S+)", subprocess.check_output(["ldd", sys.argv[1]], text=True)
)
notes = subprocess.check_output(["llvm-readelf", "--notes", libc], text=True)
(build_id,) = map(bytes.fromhex, re.findall(r"Build ID: (\w+)", notes))
Path(sys.argv[2]).write_bytes(Path(libc).read_bytes().replace(build_id, build_id[::-1]))
