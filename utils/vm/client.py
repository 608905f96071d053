#!/usr/bin/python3 -ES
"""usage: run [--kernel 6.12|6.1] PROGRAM [ARGUMENT...]
       run [--kernel 6.12|6.1] --stop

Runs an x86-64 program on Linux with protection keys, in an emulated machine that shares this
one's files. The machine starts on first use, and stops after ten idle minutes or with --stop.
The exit status is the program's, or 125 if it could not be run."""

# Every run pays for these imports, which is why argparse and pathlib are not among them.
import contextlib
import fcntl
import os
import resource
import select
import signal
import socket
import sys
import zlib

from protocol import HEADER, LIMITS, MAX_PAYLOAD, REQUEST, Kind, address, frame

# The Debian suite that has each kernel. The first is the default.
KERNELS = {"6.12": "trixie", "6.1": "bookworm"}
CANNOT_RUN = 125
FORWARDED = ("SIGHUP", "SIGINT", "SIGQUIT", "SIGUSR1", "SIGUSR2", "SIGALRM", "SIGTERM")


def cache_folder() -> str:
    """The default is that of cmake/HiveFetch.cmake."""
    base = os.environ.get("XDG_CACHE_HOME", "")
    if not os.path.isabs(base):
        base = os.path.expanduser("~/.cache")
    return os.path.abspath(os.environ.get("HIVE_CACHE_DIR") or f"{base}/hive") + "/vm"


def generation() -> str:
    """Changes with this tool, and with the packages whose libraries the guest keeps in memory."""
    here = os.path.dirname(os.path.realpath(__file__))
    files = [f"{here}/{name}" for name in os.listdir(here) if name.endswith((".c", ".h", ".py"))]
    files += ["/etc/ld.so.cache", "/var/lib/dpkg/status"]
    times = [os.stat(file).st_mtime_ns for file in sorted(files) if os.path.exists(file)]
    return f"{zlib.crc32(str(times).encode()):08x}"


def connect(folder: str) -> socket.socket | None:
    with contextlib.suppress(FileNotFoundError, ConnectionRefusedError):
        server = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        server.connect(address(folder))
        return server
    return None


def connect_or_start(kernel: str, folder: str) -> socket.socket:
    if server := connect(folder):
        return server
    # Whoever can connect can read and write this user's files.
    os.makedirs(folder, mode=0o700, exist_ok=True)
    with open(f"{cache_folder()}/lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if server := connect(folder):
            return server
        from server import start  # Only the first run needs it.

        return start(KERNELS[kernel], f"{cache_folder()}/linux-{kernel}", folder)


def stop(kernel: str) -> None:
    names = os.listdir(cache_folder()) if os.path.isdir(cache_folder()) else []
    for name in names:
        if name.startswith(f"{kernel}-") and (server := connect(f"{cache_folder()}/{name}")):
            with contextlib.suppress(ConnectionError):
                server.send(frame(Kind.STOP))
                server.recv(1)


def request(arguments: list[str]) -> bytes:
    # Python adds to its own environment.
    with open("/proc/self/environ", "rb") as file:
        variables = file.read().split(b"\0")[:-1]
    umask = os.umask(0)
    os.umask(umask)
    header = REQUEST.pack(
        *(value for limit in range(LIMITS) for value in resource.getrlimit(limit)),
        os.getuid(),
        os.getgid(),
        umask,
        os.path.sameopenfile(1, 2),
        len(arguments),
        len(variables),
    )
    return header + b"\0".join([os.getcwdb(), *map(os.fsencode, arguments), *variables, b""])


def read_input() -> bytes:
    """Returns the next frame of stdin."""
    with contextlib.suppress(OSError):
        if data := os.read(0, MAX_PAYLOAD - 1):
            return frame(Kind.DATA, b"\0" + data)
    return frame(Kind.CLOSE, b"\0")


def write_output(stream: int, data: bytes) -> bytes:
    """Returns the answer to a DATA frame."""
    try:
        while data:
            select.select([], [stream], [])
            data = data[os.write(stream, data) :]
    except BrokenPipeError:
        return frame(Kind.CLOSE, bytes([stream]))
    return frame(Kind.MORE, bytes([stream]))


def run(server: socket.socket, arguments: list[str]) -> int:
    """Returns the program's wait status."""
    data = request(arguments)
    for start in range(0, len(data), MAX_PAYLOAD):
        server.send(frame(Kind.REQUEST, data[start : start + MAX_PAYLOAD]))
    server.send(frame(Kind.REQUEST))
    for name in FORWARDED:
        signal.signal(
            signal.Signals[name], lambda number, _: server.send(frame(Kind.SIGNAL, bytes([number])))
        )
    # In the background, the terminal then reads as an empty file instead of stopping us.
    signal.signal(signal.SIGTTIN, signal.SIG_IGN)

    wants_input = True
    while True:
        ready, _, _ = select.select([server.fileno(), *([0] if wants_input else [])], [], [])
        if 0 in ready:
            server.send(read_input())
            wants_input = False
        if server.fileno() in ready:
            message = server.recv(HEADER.size + MAX_PAYLOAD) or frame(Kind.FREE)
            _, kind, _ = HEADER.unpack_from(message)
            payload = message[HEADER.size :]
            if kind == Kind.DATA:
                server.send(write_output(payload[0], payload[1:]))
            elif kind == Kind.MORE:
                wants_input = True
            elif kind == Kind.STATUS:
                return int.from_bytes(payload, "little")
            else:
                raise ConnectionAbortedError


def end_like(status: int) -> int:
    """Dies of the signal that the program died of, or returns its exit status."""
    if os.WIFEXITED(status):
        return os.WEXITSTATUS(status)
    number = os.WTERMSIG(status)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with contextlib.suppress(OSError):
        signal.signal(number, signal.SIG_DFL)
    os.kill(os.getpid(), number)
    return 128 + number


def main(arguments: list[str]) -> int:
    kernels = list(KERNELS)
    stopping = False
    while arguments and arguments[0].startswith("-"):
        option, equals, value = arguments.pop(0).partition("=")
        if option == "--":
            break
        if option == "--help":
            print(__doc__)
            return 0
        if option == "--stop":
            stopping = True
        elif option == "--kernel":
            kernels = [value if equals or not arguments else arguments.pop(0)]
            if kernels[0] not in KERNELS:
                raise ValueError(f"unknown kernel '{kernels[0]}'; choose {' or '.join(KERNELS)}")
        else:
            raise ValueError(f"unknown option '{option}'; see --help")
    if stopping == bool(arguments):
        raise ValueError("give either a program or --stop; see --help")

    if stopping:
        for kernel in kernels:
            stop(kernel)
        return 0
    folder = f"{cache_folder()}/{kernels[0]}-{generation()}"
    try:
        return end_like(run(connect_or_start(kernels[0], folder), arguments))
    except ConnectionError:
        raise OSError(f"the machine has stopped; see {folder}/log") from None


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        sys.exit(main(sys.argv[1:]))
    except (OSError, ValueError) as error:
        print(f"vm: {error}", file=sys.stderr)
        sys.exit(CANNOT_RUN)
