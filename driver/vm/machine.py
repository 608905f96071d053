"""Finds the running machine that suits a run."""

import contextlib
import os
import socket
import zlib

from protocol import Kind, connect, frame

HERE = os.path.dirname(os.path.realpath(__file__))
MONITOR = f"{os.path.dirname(HERE)}/monitor"
# The Debian suite that has each kernel. The first is the default.
KERNELS = {"6.12": "trixie", "6.1": "bookworm"}
ARCHITECTURES = {"x86_64": ("6.12", "6.1"), "aarch64": ("6.12",)}


def cache_folder() -> str:
    """The default is that of cmake/HiveFetch.cmake."""
    base = os.environ.get("XDG_CACHE_HOME", "")
    if not os.path.isabs(base):
        base = os.path.expanduser("~/.cache")
    return os.path.abspath(os.environ.get("HIVE_CACHE_DIR") or f"{base}/hive")


def machines_folder() -> str:
    return f"{cache_folder()}/vm/machines"


def files_under(top: str) -> list[str]:
    paths = [f"{folder}/{name}" for folder, _, names in os.walk(top) for name in names]
    return sorted(filter(os.path.isfile, paths))


def checksum(value: object) -> str:
    return f"{zlib.crc32(ascii(value).encode()):08x}"


class Machine:
    def __init__(self, arch: str, kernel: str, as_root: bool = False, counts: bool = False) -> None:
        if arch not in ARCHITECTURES:
            raise ValueError(f"unknown architecture '{arch}'; choose {' or '.join(ARCHITECTURES)}")
        if kernel not in ARCHITECTURES[arch]:
            raise ValueError(
                f"unknown kernel '{kernel}'; choose {' or '.join(ARCHITECTURES[arch])}"
            )
        self.arch = arch
        self.kernel = kernel
        self.as_root = as_root
        self.counts = counts
        # Root can damage a machine, and other runs would add to a count.
        self.is_shared = not as_root and not counts
        self.runs_host_programs = arch == os.uname().machine
        # Each installation has machines of its own.
        self.family = f"{arch}-{kernel}-{checksum(HERE)}"

    def generation(self) -> str:
        """Changes with all that a running guest would not notice."""
        files = files_under(HERE)
        if self.arch == "aarch64":
            files += files_under(MONITOR)
        if self.runs_host_programs:
            # The guest keeps the host's libraries in memory.
            files += filter(os.path.exists, ["/etc/ld.so.cache", "/var/lib/dpkg/status"])
        times = [(file, os.stat(file).st_mtime_ns) for file in files]
        return checksum((times, os.environ.get("HIVE_QEMU")))

    def connect_or_start(self) -> tuple[socket.socket, str]:
        """Returns a connection to the machine's server, and the folder that has its log."""
        folder = f"{machines_folder()}/{self.family}-{self.generation()}"
        if not self.is_shared:
            folder += f"-{os.urandom(4).hex()}"
        elif server := connect(folder):
            return server, folder
        from start import start  # Only the first run needs it.

        return start(self, folder), folder


def stop_machines(arch: str | None, kernel: str | None) -> None:
    for name in os.listdir(machines_folder()) if os.path.isdir(machines_folder()) else []:
        its_arch, its_kernel, *_ = name.split("-")
        if arch not in (None, its_arch) or kernel not in (None, its_kernel):
            continue
        if server := connect(f"{machines_folder()}/{name}"):
            with contextlib.suppress(ConnectionError):
                server.send(frame(Kind.STOP))
                while server.recv(1):
                    pass
