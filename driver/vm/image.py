"""Makes what a guest boots: a kernel of Debian's, and an initial file system."""

import lzma
import re
import subprocess
import tarfile
from pathlib import Path

from host import run
from machine import HERE

MODULES = ("virtio_pci", "virtio_console", "9pnet_virtio", "9p")
# Where those and their dependencies are.
MODULE = re.compile(
    r"/kernel/(?:drivers/(?:virtio|char)|net/9p|fs/(?:9p|netfs|fscache))/([\w-]+)\.ko(\.xz)?$"
)


def unpack_kernel(package: Path, folder: Path) -> None:
    """Keeps the kernel, and the modules that the guest loads, numbered in that order."""
    modules: dict[str, bytes] = {}
    command = ("dpkg-deb", "--fsys-tarfile", package)
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE) as unpacker,
        tarfile.open(fileobj=unpacker.stdout, mode="r|") as archive,
    ):
        for member in archive:
            if not member.isfile() or not (file := archive.extractfile(member)):
                continue
            if "/vmlinuz" in member.name:
                (folder / "vmlinuz").write_bytes(file.read())
            elif match := MODULE.search(member.name):
                modules[match[1]] = lzma.decompress(file.read()) if match[2] else file.read()

    order: list[str] = []

    def add(name: str) -> None:
        # What is not a module is built in.
        if name in modules and name not in order:
            for needs in re.findall(rb"\0depends=([^\0]+)", modules[name]):
                for other in needs.decode().split(","):
                    add(other)
            order.append(name)

    for name in MODULES:
        add(name)
    for number, name in enumerate(order):
        (folder / f"{number:02}-{name}.ko").write_bytes(modules[name])


def cpio_member(name: str, data: bytes) -> bytes:
    """An executable file in the "newc" format, which Linux unpacks as it starts."""

    def pad(part: bytes) -> bytes:
        return part + bytes(-len(part) % 4)

    fields = (0, 0o100755, 0, 0, 1, 0, len(data), 0, 0, 0, 0, len(name) + 1, 0)
    header = "070701" + "".join(f"{field:08x}" for field in fields)
    return pad(f"{header}{name}\0".encode()) + pad(data)


def make_initrd(initrd: Path, compiler: str, files: list[Path]) -> None:
    """The guest loads the modules among `files` in the order of their names."""
    init = initrd.with_name("init")
    run(compiler, "-O1", "-static", "-s", *sorted(Path(HERE).glob("*.c")), "-o", init)
    members = [cpio_member(file.name, file.read_bytes()) for file in (init, *files)]
    initrd.write_bytes(b"".join(members) + cpio_member("TRAILER!!!", b""))
    init.unlink()
