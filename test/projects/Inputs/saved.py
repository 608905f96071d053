"""Builds the vault from sources as people save them, in a folder with an awkward name.

The toolchain and the temporary files are in that folder too.
"""

import codecs
import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

NAMES = {
    "accents": "mes clés (été) 'a' \"b\" #$&*[1]",
    "latin-1": os.fsdecode(b"cl\xe9s \xff"),
}


def run(*command: str | Path, status: int | None = 0) -> bytes:
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    if status is not None and result.returncode != status:
        sys.exit(f"{command} ended with {result.returncode}: {result.stdout!r}")
    return result.stdout


def expect(text: bytes, *parts: str) -> None:
    for part in parts:
        if os.fsencode(part) not in text:
            sys.exit(f"{part!r} is missing from {text!r}")


def copy_toolchain(lib: Path, folder: Path) -> Path:
    """The two programs find the rest from where they really are."""
    shutil.copytree(lib, folder / "lib/hive", copy_function=os.symlink)
    (folder / "lib/hive/hive-ld").unlink()
    shutil.copy(lib / "hive-ld", folder / "lib/hive")
    (folder / "bin").mkdir()
    return Path(shutil.copy(lib / "../../bin/hive-cc", folder / "bin"))


def main() -> None:
    name, lib = NAMES[sys.argv[1]], Path(sys.argv[2])
    folder = Path(name).absolute()
    folder.mkdir()
    os.environ["TMPDIR"] = str(folder)
    cc: list[str | Path] = [copy_toolchain(lib, folder), os.environ["TEST_CC"].split()[1], "-g"]

    for source in list(Path().glob("*.[chS]")):
        text = source.read_text().replace("key", "clé").replace('"clé"', '"key"')
        (folder / source).write_bytes(codecs.BOM_UTF8 + text.encode().replace(b"\n", b"\r\n"))
        source.unlink()

    objects = [folder / f"{name}-{stem}.o" for stem in ("vault", "sum")]
    for stem, output in zip(("vault", "sum"), objects, strict=True):
        assembly = output.with_suffix(".s")
        run(*cc, "-I", folder, "-include", "boundary.h", "-S", folder / f"{stem}.c", "-o", assembly)
        run(*cc, "-c", assembly, "-o", output)
    archive, program = folder / f"{name}.a", folder / f"{name}.app"
    run("llvm-ar", "rcs", archive, *objects)

    response = folder / "link.rsp"
    words = [folder / "main.c", folder / "bias.S", archive, "-o", program]
    response.write_bytes(b"".join(os.fsencode(shlex.quote(str(w))) + b"\r\n" for w in words))
    run(*cc, f"@{response}")

    report = run(*os.environ["TEST_RUN"].split(), program, status=None)
    expect(report, "sum 337", "ERROR: Hive: access-violation", "domain vault", "clé")
    expect(run("hive-scan", "--report=json", program), "vault_store")
    json.loads(run("hive-scan", "--report=json", program))

    # A record is JSON, so it has U+FFFD for each byte that is not UTF-8.
    shown = os.fsencode(name).decode(errors="replace")
    thief = folder / "thief.c"
    thief.write_text('int sum(const char *); int thief(void) { return sum(""); }')
    error = run(*cc, f"@{response}", thief, status=1)
    expect(error, "'sum' is private", f"{shown}/sum.c:4:5", f"{shown}/thief.c")


if __name__ == "__main__":
    main()
