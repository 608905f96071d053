"""run_page.py PAGE: runs a page's `sh` blocks in one shell, and checks what they print.

A `text` block right after one is its output, where "..." stands for any text within a
line, and a line of "..." for any lines. Without one it must print nothing. Every command
must succeed, unless the output shows a report, which ends a program with status 1.
"""

import re
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"^```sh\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?", re.MULTILINE | re.DOTALL)
SEPARATOR = "--- end of block ---\n"

# The page's commands are for the default target, and the test chooses the monitor.
PRELUDE = """
exec 2>&1
hive-cc() { command $TEST_CC "$@"; }
hive-run() { command $TEST_RUN "$@"; }
trap 'echo "failed with status $?"' ERR
"""


def to_pattern(expected: str) -> str:
    pattern = "".join(
        r"(?:.*\n)*?" if line.strip() == "..." else ".*".join(map(re.escape, line.split("...")))
        for line in expected.splitlines(keepends=True)
    )
    return pattern + ("failed with status 1\n" if "ERROR: Hive" in expected else "")


def main() -> int:
    blocks: list[tuple[str, str]] = BLOCK.findall(Path(sys.argv[1]).read_text())
    if not blocks:
        sys.exit("the page has no commands")
    script = PRELUDE + "".join(f"{commands}printf -- '{SEPARATOR}'\n" for commands, _ in blocks)
    printed = subprocess.check_output(["bash", "-c", script], stdin=subprocess.DEVNULL, text=True)

    status = 0
    for (commands, expected), output in zip(blocks, printed.split(SEPARATOR)[:-1], strict=True):
        if not re.fullmatch(to_pattern(expected), output):
            print(f"{commands}--- the page says:\n{expected}--- it printed:\n{output}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
