"""Runs the external programs that the benchmark needs."""

import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

STDERR_LINES = 20


class BenchError(Exception):
    """A failure to show as a message, without a traceback."""


def run(*command: str | Path, stdin: str = "", cwd: Path | None = None) -> str:
    """Returns what the command prints."""
    try:
        result = subprocess.run(
            command, input=stdin, cwd=cwd, text=True, capture_output=True, check=False
        )
    except OSError as error:
        raise BenchError(f"cannot run {command[0]}: {error.strerror}") from error
    if result.returncode != 0:
        words = " ".join(map(str, command))
        last_words = "\n".join(result.stderr.splitlines()[-STDERR_LINES:])
        raise BenchError(f"`{words}` ended with status {result.returncode}:\n{last_words}")
    return result.stdout


@contextmanager
def one_core() -> Iterator[None]:
    """Keeps this process, and those that it starts meanwhile, on one core."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def built(build: Path, name: str) -> Path:
    path = build / name
    if not path.exists():
        raise BenchError(f"{path} is missing: build the target hive-bench first")
    return path


def folder_of(build: Path, name: str) -> Path:
    """Returns where CMake found or unpacked `name`."""
    return Path(built(build, f"bench/{name}-dir").read_text().strip())


def verify_hash(program: str | Path, output: str) -> str:
    """Returns the hash that `speedtest1 --verify` printed."""
    found = re.search(r"Verification Hash: (.+)", output)
    if not found:
        raise BenchError(f"{program} printed no verification hash")
    return found[1]
