"""What differs between the guests: their packages, and QEMU's command."""

import os
import shutil
from pathlib import Path

import firmware
import image
from debian import Archive
from host import filling, require, say, settings
from machine import Machine, cache_folder
from protocol import SLOTS

# monitor/Makefile gives TF-A the first.
KERNEL_ADDRESS, INITRD_ADDRESS = 0x60000000, 0x68000000


def fetch_kernel(archive: Archive, folder: Path) -> str:
    """Returns its release."""
    release = archive.kernel_release()
    image.unpack_kernel(archive.download(f"linux-image-{release}:{archive.arch}")[0], folder)
    return release


def fetch_x86_64(machine: Machine, archive: Archive) -> Path:
    packages = Path(cache_folder(), "vm", f"linux-{machine.kernel}")
    if not packages.exists():
        say(f"downloading the kernel of Debian {archive.suite}")
        with filling(packages) as folder:
            fetch_kernel(archive, folder)
    return packages


def fetch_source(archive: Archive, name: str) -> Path:
    *_, pinned = settings()["sources"][name]
    source = Path(cache_folder(), "vm", f"{name}-{pinned[:12]}")
    if not source.exists():
        with filling(source) as folder:
            archive.unpack_source(name, folder)
    return source


def fetch_aarch64(archive: Archive) -> tuple[Path, Path]:
    """Returns the folder of Debian's packages, and that of the monitor's build."""
    firmware.require_tools()
    packages = Path(cache_folder(), "vm", f"{archive.suite}-arm64")
    firmware.require_plain_path(packages)
    if not packages.exists():
        say(f"downloading QEMU and the arm64 kernel of Debian {archive.suite}")
        with filling(packages) as folder:
            release = fetch_kernel(archive, folder)
            version = release.removesuffix("-arm64")
            archive.unpack(
                folder,
                f"linux-headers-{release}:arm64",
                f"linux-headers-{version}-common",
                f"linux-kbuild-{version}",
                "busybox-static:arm64",
                # Debian 12's own QEMU has no RME.
                "qemu-system-arm",
                *archive.libraries_of("qemu-system-arm"),
            )
            firmware.wrap_modpost(folder)
    sources = fetch_source(archive, "tfa"), fetch_source(archive, "bearssl")
    return packages, firmware.build_monitor(packages, *sources)


def share(tag: str, path: str) -> str:
    return f"-virtfs local,mount_tag={tag},path={path},security_model=none,multidevs=remap"


def common_options(machine: Machine) -> list[str]:
    options = [
        "-smp 1 -icount shift=0,sleep=off" if machine.counts else "-smp 2",
        "-accel tcg -m 2G -nodefaults -no-user-config -nic none -display none -no-reboot",
        "-serial stdio -device virtio-serial,max_ports=2 -device virtserialport,chardev=port",
        *(share(f"root{slot}", "/") for slot in range(SLOTS)),
    ]
    if machine.runs_host_programs:
        options.append(share("libraries", "/usr/lib") + ",readonly=on")
    return " ".join(options).split()


def common_linux(machine: Machine) -> str:
    # A panic ends QEMU, so the next run gets a sound machine.
    oops = "" if machine.as_root else " oops=panic"
    return f"quiet panic=-1{oops} mitigations=off nowatchdog"


def prepare_x86_64(machine: Machine, archive: Archive, folder: Path) -> list[str]:
    if not machine.runs_host_programs:
        raise OSError("the x86_64 machine needs an x86-64 host")
    qemu = os.environ.get("HIVE_QEMU") or "qemu-system-x86_64"
    require(qemu, "clang")
    packages = fetch_x86_64(machine, archive)
    image.make_initrd(folder / "initrd", "clang", list(packages.glob("*.ko")))
    return [
        qemu,
        # A fifth level of page tables would only slow the emulator.
        *("-cpu", "max,la57=off", "-kernel", f"{packages}/vmlinuz", "-initrd", "initrd"),
        *("-append", f"console=ttyS0 tsc=reliable {common_linux(machine)}"),
    ]


def prepare_aarch64(machine: Machine, archive: Archive, folder: Path) -> list[str]:
    packages, built = fetch_aarch64(archive)
    files = [*packages.glob("*.ko"), built / "monitor/linux/hive.ko"]
    if not machine.runs_host_programs:
        files.append(packages / "usr/bin/busybox")
    image.make_initrd(folder / "initrd", firmware.COMPILER, files)
    shutil.copy(built / "flash.bin", folder)

    qemu = [*firmware.loader(packages), f"{packages}/usr/bin/qemu-system-aarch64"]
    if other := os.environ.get("HIVE_QEMU"):
        require(other)
        qemu = [other]
    linux = (
        f"console=ttyAMA0 initrd={INITRD_ADDRESS:#x},{(folder / 'initrd').stat().st_size}",
        common_linux(machine),
        # TF-A needs pointer authentication, but emulating it would slow each call in the kernel.
        "arm64.nopauth kvm-arm.mode=none cryptomgr.notests rodata=on",
        # These lie above the host's, so the port that a server is given is free there too.
        'sysctl.net.ipv4.ip_local_port_range="61000 65535"',
    )
    return [
        *qemu,
        *("-machine", "virt,secure=on,virtualization=on,mte=on,gic-version=3,acpi=off"),
        *("-cpu", "max,x-rme=on,sve=off,sme=off,pauth-impdef=on", "-bios", "flash.bin"),
        # With -bios, -kernel only makes QEMU accept -append.
        *("-kernel", f"{packages}/vmlinuz", "-append", " ".join(linux)),
        *("-device", f"loader,file={packages}/vmlinuz,addr={KERNEL_ADDRESS:#x},force-raw=on"),
        *("-device", f"loader,file=initrd,addr={INITRD_ADDRESS:#x},force-raw=on"),
    ]


def prepare(machine: Machine, archive: Archive, folder: Path) -> list[str]:
    """Puts what the machine boots in `folder`, and returns the command that starts it there."""
    prepare_guest = prepare_aarch64 if machine.arch == "aarch64" else prepare_x86_64
    return prepare_guest(machine, archive, folder) + common_options(machine)
