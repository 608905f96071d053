"""Builds the cca monitor's firmware, and modules for the AArch64 guest's kernel."""

import os
import re
import shutil
from pathlib import Path

from host import require, require_file, run, say
from machine import MONITOR, files_under

COMPILER = "aarch64-linux-gnu-gcc"


def require_tools() -> None:
    require("make", "gcc", "xz", "clang", "ld.lld", "llvm-objcopy", COMPILER)
    require_file(COMPILER, "sys/mount.h", "libc6-dev-arm64-cross")
    # TF-A's fiptool links with it.
    require_file("gcc", "openssl/sha.h", "libssl-dev")


def require_plain_path(folder: Path) -> None:
    if not re.fullmatch(r"[\w./+@-]+", str(folder)):
        raise OSError(f"make cannot build in '{folder}', whose path has a space or the like")


def make(*arguments: str | Path, folder: Path) -> None:
    run("make", "-s", f"-j{len(os.sched_getaffinity(0))}", *arguments, folder=folder)


def loader(packages: Path) -> list[str]:
    """The command that starts a program of Debian 13 on any Debian."""
    program = next(packages.glob("usr/lib/*-linux-gnu/ld-linux-*.so.*"))
    return [str(program), "--library-path", str(program.parent)]


def wrap_modpost(packages: Path) -> None:
    """It is the one tool of kbuild that needs a newer glibc than Debian 12's."""
    tool = next(packages.glob("usr/lib/linux-kbuild-*/scripts/mod/modpost.real-lsb-64"))
    tool.rename(f"{tool}.elf")
    tool.write_text('#!/bin/sh\nexec $HIVE_LOADER "$0.elf" "$@"\n')
    tool.chmod(0o755)


def build_module(folder: Path, packages: Path, *settings: str) -> None:
    require_plain_path(folder)
    common = next(packages.glob("usr/src/linux-headers-*-common"))
    make(
        f"--file={common}/Makefile",
        f"M={folder}",
        f"CC={COMPILER}",
        f"HIVE_LOADER={' '.join(loader(packages))}",
        # These would need GCC 14 and pahole.
        "CONFIG_CC_HAS_MIN_FUNCTION_ALIGNMENT=",
        "CONFIG_DEBUG_INFO_BTF_MODULES=",
        *settings,
        "modules",
        folder=next(packages.glob("usr/src/linux-headers-*-arm64")),
    )


def read_tree(top: str | Path) -> dict[Path, bytes]:
    return {Path(file).relative_to(top): Path(file).read_bytes() for file in files_under(str(top))}


def write_tree(top: Path, files: dict[Path, bytes]) -> None:
    """Leaves alone a file that is already right, so that make does too."""
    for name, data in files.items():
        file = top / name
        if not file.exists() or file.read_bytes() != data:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data)


def build_monitor(packages: Path, tfa: Path, bearssl: Path) -> Path:
    """Returns a folder with flash.bin and monitor/linux/hive.ko, as new as the sources."""
    work = packages / f"build-{tfa.name}-{bearssl.name}"
    sources, before = read_tree(MONITOR), read_tree(work / "sources")
    if Path("Makefile") not in sources:
        raise OSError(f"the toolchain is incomplete: '{MONITOR}/Makefile' is missing")
    if sources == before and (work / "finished").exists():
        return work

    say("building the monitor")
    # make notices neither a change of flags nor a file that has gone.
    recipes = [name for name in before if name.name == "Makefile" or name.suffix == ".mk"]
    if before.keys() - sources.keys() or any(before[name] != sources[name] for name in recipes):
        shutil.rmtree(work)
    (work / "finished").unlink(missing_ok=True)
    write_tree(work / "sources", sources)
    write_tree(work / "monitor", sources)
    folders = (f"TFA={tfa}", f"BEARSSL={bearssl}", f"OUT={work}")
    make("--file=monitor/Makefile", "firmware", *folders, folder=work)
    build_module(work / "monitor/linux", packages)
    (work / "finished").touch()
    return work
