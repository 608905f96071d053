"""Runs clang-tidy on every C and C++ source, and remembers which were clean."""

import hashlib
import json
import os
import re
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CLANG_TIDY = "clang-tidy-22"
# These need the headers of TF-A and Linux, which only hive-vm fetches.
BUILT_ELSEWHERE = ("monitor/el3", "monitor/linux")
INCLUDE = re.compile(rb'^\s*#\s*include\s*[<"]([^>"]+)[>"]', re.MULTILINE)


def read_flags(build: Path) -> dict[Path, list[str]]:
    """Maps each source that the build compiles to its flags."""
    flags: dict[Path, list[str]] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        # CMake ends each command with `-o OBJECT -c SOURCE`.
        flags[Path(entry["file"])] = shlex.split(entry["command"])[1:-4]
    # hive_record_for_lint writes these for what is cross-compiled.
    for listing in sorted(build.glob("lint/*.sources")):
        for source in listing.read_text().splitlines():
            flags.setdefault(Path(source), listing.with_suffix(".flags").read_text().splitlines())
    return flags


def inputs_of(source: Path, files: list[Path]) -> set[Path]:
    """Finds the files of the checkout that may affect `source`, erring towards more."""
    found = {source}
    pending = [source]
    while pending:
        names = {Path(name.decode()).name for name in INCLUDE.findall(pending.pop().read_bytes())}
        new = {file for file in files if file.name in names} - found
        found |= new
        pending += new
    return found | {file for file in files if file.name == ".clang-tidy"}


def compiles(source: Path, flags: list[str]) -> bool:
    command = ["clang-22", "-fsyntax-only", *flags, str(source)]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def check(root: Path, build: Path, files: list[Path]) -> bool:
    """Prints the findings in `files`, and returns whether there were none."""
    flags = read_flags(build)
    # For what only tests compile, one list for each architecture.
    defaults = [file.read_text().splitlines() for file in sorted(build.glob("lint/test-*.flags"))]
    version = subprocess.check_output([CLANG_TIDY, "--version"])
    stamps = build / "lint/clean"
    stamps.mkdir(exist_ok=True)

    def check_one(source: Path) -> bool:
        candidates = [flags[source]] if source in flags else defaults
        key = hashlib.sha256(version + repr((source, candidates)).encode())
        for file in sorted(inputs_of(source, files)):
            key.update(file.read_bytes())
        stamp = stamps / key.hexdigest()
        if stamp.exists():
            return True

        name = source.relative_to(root)
        if any(map(name.is_relative_to, BUILT_ELSEWHERE)):
            print(f"{name}: skipped, a part of the firmware or the kernel", flush=True)
            stamp.touch()
            return True
        chosen = flags.get(source) or next((f for f in defaults if compiles(source, f)), None)
        # Some tests are wrong on purpose, or hold several files.
        if not chosen and name.parts[0] == "test":
            print(f"{name}: skipped, not a program by itself", flush=True)
            stamp.touch()
            return True

        command = [CLANG_TIDY, "--quiet", str(source), "--", *(chosen or defaults[0])]
        result = subprocess.run(command, cwd=build, capture_output=True, text=True, check=False)
        clean = result.returncode == 0
        findings = "" if clean else result.stdout + result.stderr
        print(f"{name}\n{findings}", end="", flush=True)
        if clean:
            stamp.touch()
        return clean

    sources = [file for file in files if file.suffix in {".c", ".cpp"}]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return all(list(pool.map(check_one, sources)))
