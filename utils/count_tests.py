"""Prints one line of totals for a results file written by `lit --output`."""

import json
import sys
from pathlib import Path

PASSED = {"PASS", "FLAKYPASS", "XFAIL"}
SKIPPED = {"UNSUPPORTED", "SKIPPED"}


def main() -> None:
    codes = [test["code"] for test in json.loads(Path(sys.argv[1]).read_text())["tests"]]
    passed = sum(code in PASSED for code in codes)
    skipped = sum(code in SKIPPED for code in codes)
    print(f"{passed} passed, {len(codes) - passed - skipped} failed, {skipped} skipped")


if __name__ == "__main__":
    main()
