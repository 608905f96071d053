"""Downloads from Debian, through an apt state that needs no root and changes nothing else."""

import hashlib
import os
import re
import shutil
import tempfile
from functools import cached_property
from pathlib import Path

from host import require, run, settings
from machine import cache_folder

KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
ARCHITECTURES = {"x86_64": "amd64", "aarch64": "arm64"}


def mirror() -> str:
    query = ("indextargets", "--format", "$(REPO_URI)", "Origin: Debian", "Label: Debian")
    mirrors = (os.environ.get("HIVE_DEBIAN_MIRROR") or run("apt-get", *query)).split()
    if not mirrors:
        raise OSError("apt knows no Debian mirror: run `apt-get update` or set HIVE_DEBIAN_MIRROR")
    return mirrors[0]


class Archive:
    """Debian drops a binary package once there is a newer one, so its hash cannot be pinned. The
    archive's signature vouches for it instead. The index is read only if something is missing."""

    def __init__(self, suite: str, arch: str, scratch: Path) -> None:
        self.suite = suite
        self.arch = ARCHITECTURES[arch]
        self.scratch = scratch

    @cached_property
    def state(self) -> tuple[str, ...]:
        require("apt-get", "dpkg-deb")
        if not os.path.exists(KEYRING):
            raise OSError(f"{KEYRING} is missing; install debian-archive-keyring")
        entry = f"[signed-by={KEYRING}] {mirror()} {self.suite} main\n"
        sources = self.scratch / "sources.list"
        sources.write_text(f"deb {entry}" + (f"deb-src {entry}" if self.arch == "arm64" else ""))
        (self.scratch / "lists/partial").mkdir(parents=True)
        state = (
            f"-oDir::Etc::SourceList={sources}",
            "-oDir::Etc::SourceParts=-",
            "-oDir::Etc::Preferences=-",
            "-oDir::Etc::PreferencesParts=-",
            f"-oDir::State::Lists={self.scratch}/lists",
            "-oDir::State::Status=/dev/null",
            f"-oDir::Cache={self.scratch}",
            "-oDir::Cache::pkgcache=index",
            f"-oAPT::Architectures={self.arch}",
            "-oAPT::Default-Release=",
            "-oAcquire::GzipIndexes=false",
            "-oAcquire::Languages=none",
            "-oAcquire::Retries=3",
        )
        run("apt-get", *state, "--error-on=any", "update")
        return state

    def kernel_release(self) -> str:
        """Returns the likes of 6.12.48+deb13-arm64."""
        description = run("apt-cache", *self.state, "show", f"linux-image-{self.arch}:{self.arch}")
        if match := re.search(r"^Depends:.* linux-image-(\d\S+)", description, re.MULTILINE):
            return match[1]
        raise OSError(f"cannot tell which kernel Debian {self.suite} has")

    def libraries_of(self, package: str) -> list[str]:
        """Lists the libraries that a package for the host needs, down to libc."""
        options = ("--recurse", "--important")
        names = run("apt-cache", *self.state, "depends", *options, package).splitlines()
        return [name for name in names if re.fullmatch(r"z?lib[^:]+", name)]

    def download(self, *packages: str) -> list[Path]:
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        run("apt-get", *self.state, "download", *packages, folder=folder)
        return sorted(folder.iterdir())

    def unpack(self, folder: Path, *packages: str) -> None:
        for file in self.download(*packages):
            run("dpkg-deb", "--extract", file, folder)

    def unpack_source(self, name: str, folder: Path) -> None:
        """Unpacks a tarball that cmake/HivePackages.cmake pins, and keeps it where CMake would."""
        package, file, pinned = settings()["sources"][name]
        tarball = Path(cache_folder(), "downloads", file)
        if not tarball.exists():
            tarball.parent.mkdir(exist_ok=True)
            listing = run(
                "apt-get", *self.state, "source", "--print-uris", "--only-source", package
            )
            if not (match := re.search(rf"'(\S+)' {re.escape(file)} ", listing)):
                raise OSError(f"Debian {self.suite} lacks {file}: put a copy in {tarball.parent}")
            helper = ("/usr/lib/apt/apt-helper", "-oAcquire::Retries=3", "download-file")
            run(*helper, match[1], self.scratch / file)
            shutil.move(self.scratch / file, tarball)
        if (found := hashlib.sha256(tarball.read_bytes()).hexdigest()) != pinned:
            raise OSError(
                f"{tarball} has the SHA-256 {found}, not {pinned}; delete it to download it again"
            )
        run("tar", "-xf", tarball, "--no-same-owner", "--strip-components=1", folder=folder)
