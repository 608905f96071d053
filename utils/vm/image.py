"""Makes what the guest boots: a kernel of Debian's, and an initial file system."""

import lzma
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"

MODULES = ("virtio_pci", "virtio_console", "9pnet_virtio", "9p")
# Where those and their dependencies are.
MODULE = re.compile(
    r"/kernel/(?:drivers/(?:virtio|char)|net/9p|fs/(?:9p|netfs|fscache))/([\w-]+)\.ko(\.xz)?$"
)


def run(*command: str | Path, folder: Path = HERE) -> str:
    if not shutil.which(command[0]):
        raise OSError(f"{command[0]} is not on PATH")
    result = subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False
    )
    if result.returncode:
        raise OSError(f"{command[0]} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


def debian_mirror() -> str:
    query = (
        "apt-get",
        "indextargets",
        "--format",
        "$(REPO_URI)",
        "Origin: Debian",
        "Label: Debian",
    )
    mirrors = (os.environ.get("HIVE_DEBIAN_MIRROR") or run(*query)).split()
    if not mirrors:
        raise OSError("apt knows no Debian mirror: run `apt-get update` or set HIVE_DEBIAN_MIRROR")
    return mirrors[0]


def download_kernel(suite: str, scratch: Path) -> Path:
    """Uses an apt state of its own, which needs no root and changes nothing on the machine."""
    # Debian drops a kernel once there is a newer one, so a hash cannot be pinned. The archive's
    # signature vouches for it instead.
    sources = scratch / "sources.list"
    sources.write_text(f"deb [arch=amd64 signed-by={KEYRING}] {debian_mirror()} {suite} main\n")
    (scratch / "lists/partial").mkdir(parents=True)
    state = (
        f"-oDir::Etc::SourceList={sources}",
        "-oDir::Etc::SourceParts=-",
        f"-oDir::State::Lists={scratch}/lists",
        "-oDir::State::Status=/dev/null",
        f"-oDir::Cache={scratch}",
        "-oAcquire::Retries=3",
    )
    run("apt-get", *state, "--error-on=any", "update")
    description = run("apt-cache", *state, "show", "linux-image-amd64")
    package = re.search(r"^Depends:.* (linux-image-\d\S+)", description, re.MULTILINE)
    if not package:
        raise OSError(f"cannot tell which kernel Debian {suite} has")
    run("apt-get", *state, "download", package[1], folder=scratch)
    return next(scratch.glob("*.deb"))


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


def fetch_kernel(suite: str, folder: Path) -> None:
    """Fills `folder`. It appears by a rename, so an interrupted run leaves nothing behind."""
    print(f"vm: downloading the kernel of Debian {suite}", file=sys.stderr)
    with tempfile.TemporaryDirectory(dir=folder.parent) as name:
        unpacked = Path(name, "kernel")
        unpacked.mkdir()
        unpack_kernel(download_kernel(suite, Path(name)), unpacked)
        unpacked.rename(folder)


def cpio_member(name: str, data: bytes) -> bytes:
    """An executable file in the "newc" format, which Linux unpacks as it starts."""

    def pad(part: bytes) -> bytes:
        return part + bytes(-len(part) % 4)

    fields = (0, 0o100755, 0, 0, 1, 0, len(data), 0, 0, 0, 0, len(name) + 1, 0)
    header = "070701" + "".join(f"{field:08x}" for field in fields)
    return pad(f"{header}{name}\0".encode()) + pad(data)


def make_initrd(kernel: Path, initrd: Path) -> None:
    compiler = "clang-22" if shutil.which("clang-22") else "cc"
    with tempfile.TemporaryDirectory() as scratch:
        init = Path(scratch, "init")
        run(compiler, "-O1", "-static", "-s", "init.c", "program.c", "-o", init)
        members = [
            cpio_member(file.name, file.read_bytes()) for file in (init, *kernel.glob("*.ko"))
        ]
    initrd.write_bytes(b"".join(members) + cpio_member("TRAILER!!!", b""))
