"""compare_options.py TOOL PAGE SOURCE: fails if --help, PAGE or SOURCE lacks an option."""

import re
import subprocess
import sys
from pathlib import Path

OPTION = r"(?<![\w-])--?[A-Za-z][\w-]*"


def find_options(texts: list[str]) -> set[str]:
    """Counts -fNAME and -fno-NAME as one option, and likewise for -W."""
    names = [name for text in texts for name in re.findall(OPTION, text)]
    return {re.sub(r"^(-[fW])no-", r"\1", name) for name in names}


def from_help(tool: str) -> set[str]:
    text = subprocess.check_output([tool, "--help"], text=True)
    # An option's line starts with its spellings, and two spaces or " - " end them.
    heads = re.findall(r"^ {2,4}(-.*?)(?:  | - | [A-Z][a-z]|$)", text, re.MULTILINE)
    return find_options(heads)


def from_page(page: Path) -> set[str]:
    section = page.read_text().split(".SH OPTIONS\n")[1].split("\n.SH ")[0]
    tags = re.findall(r"^\.TP\n(.*)", section.replace("\\-", "-"), re.MULTILINE)
    return find_options(tags)


def from_source(source: Path) -> set[str]:
    text = source.read_text()
    if source.name == "Options.cpp":
        # The other options that it looks at are Clang's.
        return find_options(re.findall(r'"(-f(?:no-)?hive-[\w-]+)=?"', text))
    if source.name == "hive-run.cpp":
        # The options in lists are those that it gives hive-vm.
        return find_options(re.findall(r'Arg(?: == |\.consume_front\()"(--[a-z]+)', text))
    declared = re.findall(r'cl::(?:opt|list|alias)\b[^;(]*\(\s*"([\w-]+)"', text)
    options = {("-" if len(name) == 1 else "--") + name for name in declared}
    return options | set(re.findall(r'"(--[a-z][\w-]*)=?"', text))


def main() -> int:
    tool, page, source = sys.argv[1:]
    documented = {"--help": from_help(tool), "the man page": from_page(Path(page))}
    parsed = from_source(Path(source))
    if not parsed:
        sys.exit(f"found no options in {source}")
    missing = [
        f"{tool}: {option} is missing from {place}"
        for option in sorted(parsed.union(*documented.values()))
        for place, options in documented.items()
        if option not in options
    ]
    print(*missing, sep="\n", file=sys.stderr)
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
