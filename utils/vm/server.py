"""Keeps one virtual machine, and carries frames between it and the clients."""

import contextlib
import os
import resource
import select
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import image
from protocol import HEADER, MAX_PAYLOAD, SLOTS, Kind, address, frame

QEMU = "qemu-system-x86_64"
IDLE_SECONDS = 600
BOOT_SECONDS = 600


def qemu_command(kernel: Path, port: int) -> list[str]:
    def share(tag: str, path: str) -> str:
        return f"-virtfs local,mount_tag={tag},path={path},security_model=none,multidevs=remap"

    options = [
        # A fifth level of page tables would only slow the emulator.
        "-accel tcg -cpu max,la57=off -smp 2 -m 2G",
        "-nodefaults -no-user-config -nic none -display none -no-reboot -serial stdio",
        f"-chardev socket,id=port,fd={port} -device virtio-serial,max_ports=2",
        "-device virtserialport,chardev=port -initrd initrd",
        share("libraries", "/usr/lib") + ",readonly=on",
        *(share(f"root{slot}", "/") for slot in range(SLOTS)),
    ]
    linux = "console=ttyS0 quiet panic=-1 oops=panic mitigations=off nowatchdog tsc=reliable"
    return [QEMU, *" ".join(options).split(), "-kernel", f"{kernel}/vmlinuz", "-append", linux]


class Server:
    def __init__(self, listener: socket.socket, guest: socket.socket) -> None:
        self.listener = listener
        self.guest = guest
        # A slot is free once both its client and its run in the guest have gone.
        self.clients: dict[int, socket.socket] = {}
        self.runs: set[int] = set()

    def free_slots(self) -> set[int]:
        return set(range(SLOTS)) - self.clients.keys() - self.runs

    def accept(self) -> None:
        slot = min(self.free_slots())
        self.clients[slot] = self.listener.accept()[0]
        self.runs.add(slot)
        self.guest.sendall(frame(Kind.OPEN, slot=slot))

    def read_guest(self, size: int) -> bytes:
        data = b""
        while len(data) < size:
            if not (part := self.guest.recv(size - len(data))):
                sys.exit("vm: the guest has stopped")
            data += part
        return data

    def from_guest(self) -> None:
        slot, kind, size = HEADER.unpack(self.read_guest(HEADER.size))
        payload = self.read_guest(size)
        if kind == Kind.FREE:
            self.runs.remove(slot)
        if slot in self.clients:
            with contextlib.suppress(ConnectionError):
                self.clients[slot].send(frame(kind, payload))

    def from_client(self, slot: int) -> None:
        try:
            message = self.clients[slot].recv(HEADER.size + MAX_PAYLOAD)
        except ConnectionError:
            message = b""
        if not message:
            self.clients.pop(slot).close()
            message = frame(Kind.KILL)
        _, kind, _ = HEADER.unpack_from(message)
        if kind == Kind.STOP:
            sys.exit("vm: stopped by --stop")
        self.guest.sendall(frame(kind, message[HEADER.size :], slot))

    def serve_until_idle(self, seconds: int) -> None:
        while True:
            sockets = [self.guest, *self.clients.values()]
            if self.free_slots():
                sockets.append(self.listener)
            ready, _, _ = select.select(sockets, [], [], None if self.clients else seconds)
            if not ready:
                return
            for slot in [slot for slot, client in self.clients.items() if client in ready]:
                self.from_client(slot)
            if self.guest in ready:
                self.from_guest()
            if self.listener in ready:
                self.accept()

    def serve(self) -> None:
        if not select.select([self.guest], [], [], BOOT_SECONDS)[0]:
            sys.exit("vm: the guest did not start")
        self.from_guest()
        os.unlink("initrd")
        self.serve_until_idle(IDLE_SECONDS)
        os.unlink("socket")
        # A client may have connected in between.
        self.serve_until_idle(0)


def start(suite: str, kernel: str, folder: str) -> socket.socket:
    """Starts a server in `folder`, and returns the first connection to it."""
    if not shutil.which(QEMU):
        raise OSError(f"{QEMU} is not on PATH (Debian's package is qemu-system-x86)")
    if not os.path.exists(kernel):
        image.fetch_kernel(suite, Path(kernel))
    image.make_initrd(Path(kernel), Path(folder, "initrd"))
    Path(folder, "socket").unlink(missing_ok=True)
    with (
        socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as listener,
        Path(folder, "log").open("w") as log,
    ):
        listener.bind(address(folder))
        listener.listen()
        connection = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        connection.connect(address(folder))
        subprocess.Popen(
            [sys.executable, "-ES", __file__, kernel],
            stdin=listener.fileno(),
            stdout=log,
            stderr=log,
            cwd=folder,
            start_new_session=True,
        )
    return connection


def main() -> None:
    # The first client's limits are for its program, not for the machine.
    for limit in (resource.RLIMIT_AS, resource.RLIMIT_CPU, resource.RLIMIT_NOFILE):
        _, hard = resource.getrlimit(limit)
        resource.setrlimit(limit, (hard, hard))
    guest, port = socket.socketpair()
    command = qemu_command(Path(sys.argv[1]), port.fileno())
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, pass_fds=[port.fileno()]) as qemu:
        port.close()
        try:
            Server(socket.socket(fileno=sys.stdin.fileno()), guest).serve()
        finally:
            qemu.kill()


if __name__ == "__main__":
    main()
