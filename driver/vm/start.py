"""Starts a machine, after fetching and building what it lacks."""

import contextlib
import fcntl
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import firmware
import guests
from debian import Archive
from machine import HERE, KERNELS, Machine, machines_folder
from protocol import Kind, address, connect, frame

IDLE_SECONDS = 600
# How long the log of a machine that has stopped is kept.
LOG_SECONDS = 3600


@contextlib.contextmanager
def locked_archive(machine: Machine) -> Iterator[Archive]:
    # Whoever can connect to a machine can read and write this user's files.
    os.makedirs(machines_folder(), mode=0o700, exist_ok=True)
    top = Path(machines_folder()).parent
    with (top / f"{machine.arch}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        with tempfile.TemporaryDirectory(dir=top) as scratch:
            yield Archive(KERNELS[machine.kernel], machine.arch, Path(scratch))


def clear_away(machine: Machine) -> None:
    """Retires the machines that a new one replaces, and removes what stopped ones left."""
    for folder in Path(machines_folder()).glob(f"{machine.arch}-*"):
        if server := connect(str(folder)):
            with server, contextlib.suppress(ConnectionError):
                if machine.is_shared and folder.name.startswith(machine.family):
                    server.send(frame(Kind.RETIRE))
        elif all(file.stat().st_mtime < time.time() - LOG_SECONDS for file in folder.iterdir()):
            shutil.rmtree(folder)
        else:
            for name in ("initrd", "flash.bin"):
                (folder / name).unlink(missing_ok=True)


def start(machine: Machine, folder: str) -> socket.socket:
    """Returns the first connection to the server in `folder`."""
    with locked_archive(machine) as archive:
        # Another run may have started it while this one waited for the lock.
        if server := connect(folder):
            return server
        clear_away(machine)
        os.makedirs(folder, exist_ok=True)
        command = guests.prepare(machine, archive, Path(folder))
        Path(folder, "socket").unlink(missing_ok=True)
        with (
            socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as listener,
            Path(folder, "log").open("a") as log,
        ):
            listener.bind(address(folder))
            listener.listen()
            server = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
            server.connect(address(folder))
            idle_seconds = IDLE_SECONDS if machine.is_shared else 0
            subprocess.Popen(
                [sys.executable, "-BES", f"{HERE}/server.py", str(idle_seconds), *command],
                stdin=listener.fileno(),
                stdout=log,
                stderr=log,
                cwd=folder,
                start_new_session=True,
            )
        return server


def build_test_module(folder: str) -> None:
    """The module can include the monitor's headers, and use what hive.ko exports."""
    if not Path(folder, "Kbuild").is_file():
        raise OSError(f"'{folder}' has no Kbuild")
    with locked_archive(Machine("aarch64", "6.12")) as archive:
        packages, built = guests.fetch_aarch64(archive)
        firmware.build_module(
            Path(folder).resolve(),
            packages,
            f"KCFLAGS=-I{built}",
            f"KBUILD_EXTRA_SYMBOLS={built}/monitor/linux/Module.symvers",
        )
