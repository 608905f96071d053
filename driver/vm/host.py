"""Runs the host's tools, and names the package of any that is missing."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from machine import HERE

PACKAGES = {
    "aarch64-linux-gnu-gcc": "gcc-aarch64-linux-gnu",
    "apt-get": "apt",
    "clang": "clang-22",
    "dpkg-deb": "dpkg",
    "ld.lld": "lld-22",
    "llvm-objcopy": "llvm-22",
    "qemu-system-x86_64": "qemu-system-x86",
    "xz": "xz-utils",
}


def settings() -> Any:
    """What CMake knows: the folder of LLVM's tools, and the pinned sources."""
    return json.loads(Path(HERE, "settings.json").read_text())


def search_path() -> str:
    return os.pathsep.join([settings()["llvm"], os.environ.get("PATH", os.defpath)])


def say(message: str) -> None:
    # A file or a pipe gets only what the program writes.
    if sys.stderr.isatty():
        print(f"hive-vm: {message}", file=sys.stderr)


def require(*tools: str) -> None:
    if missing := [tool for tool in tools if not shutil.which(tool, path=search_path())]:
        packages = " ".join(PACKAGES.get(tool, tool) for tool in missing)
        raise OSError(f"cannot find {', '.join(missing)} in PATH; on Debian, install {packages}")


def require_file(compiler: str, header: str, package: str) -> None:
    try:
        run(compiler, "-E", "-xc", "-include", header, os.devnull)
    except OSError:
        raise OSError(f"{compiler} cannot find <{header}>; on Debian, install {package}") from None


def run(*command: str | Path, folder: Path | None = None) -> str:
    # The rest of the environment is for the program, and CFLAGS or ARCH would reach a Makefile.
    environment = {
        name: value
        for name, value in os.environ.items()
        if name in ("HOME", "APT_CONFIG") or name.lower().endswith("_proxy")
    }
    result = subprocess.run(
        command,
        cwd=folder,
        env=environment | {"PATH": search_path()},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    if result.returncode:
        raise OSError(f"{command[0]} failed:\n{result.stdout}{result.stderr}".rstrip())
    return result.stdout


@contextlib.contextmanager
def filling(folder: Path) -> Iterator[Path]:
    """Makes `folder` appear by a rename, so that an interrupted run leaves no half of it."""
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        partial = Path(scratch, folder.name)
        partial.mkdir()
        yield partial
        partial.rename(folder)
