"""Prints the annotation table of the LLVM IR on stdin, one fact a line."""

import json
import os
import re
import sys


def main() -> None:
    found = re.search(r'^@__hive_annotations = .* c"(.*)\\00"', sys.stdin.read(), re.MULTILINE)
    if found is None:
        sys.exit("the module has no annotation table")
    text = re.sub(r"\\([0-9A-F]{2})", lambda byte: chr(int(byte[1], 16)), found[1])
    table = json.loads(text)
    symbols = table.pop("symbols")
    print("options:", *(f"{key}={value}" for key, value in sorted(table.items())))
    for symbol in symbols:
        domain = f"({symbol['domain']})" if "domain" in symbol else ""
        where = os.path.basename(symbol["at"])
        print(f"{symbol['name']}: {symbol['role']}{domain}", where, symbol.get("param_sizes", ""))
    print("end")


if __name__ == "__main__":
    main()
