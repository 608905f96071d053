"""Runs the linters over the checkout. `./dev lint` installs them and builds first."""

import argparse
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import tidy

ROOT = Path(__file__).resolve().parent.parent


def checkout_files() -> list[Path]:
    """Lists the files that Git tracks or would add."""
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(command, cwd=ROOT, text=True).split("\0")
    return sorted({ROOT / name for name in names if (ROOT / name).is_file()})


def is_shell_script(file: Path) -> bool:
    with file.open("rb") as stream:
        return file.suffix == ".sh" or bool(re.match(rb"#!.*\b(ba)?sh\b", stream.readline()))


def run(*command: str | Path) -> bool:
    return subprocess.run(command, cwd=ROOT, check=False).returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev lint", description=__doc__)
    parser.add_argument("build", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("linters", nargs="*", help="run only these")
    args = parser.parse_args()
    build: Path = args.build.resolve()

    files = checkout_files()
    c_family = [file for file in files if file.suffix in {".c", ".cpp", ".h"}]
    python = [file for file in files if file.suffix == ".py"]

    linters: dict[str, Callable[[], bool]] = {
        "clang-format": lambda: run("clang-format-22", "--dry-run", "--Werror", *c_family),
        "shellcheck": lambda: run("shellcheck", *filter(is_shell_script, files)),
        "ruff": lambda: (
            run("ruff", "check", "--quiet", *python)
            & run("ruff", "format", "--quiet", "--diff", *python)
        ),
        "mypy": lambda: run("mypy", *python),
        "clang-tidy": lambda: tidy.check(ROOT, build, files),
    }
    for name in args.linters:
        if name not in linters:
            parser.error(f"unknown linter '{name}'; choose from {', '.join(linters)}")

    failed = []
    for name in args.linters or linters:
        print(f"==> {name}", flush=True)
        if not linters[name]():
            failed.append(name)
    print(f"Lint failed: {', '.join(failed)}" if failed else "Lint passed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
