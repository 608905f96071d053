"""Writes the seeds, and runs each fuzzer in turn. `./dev fuzz` gives it a time, and lit a count."""

import argparse
import subprocess
import sys
from pathlib import Path

from scanner import elf, shapes
from scanner.program import DATA, Program, record, words

R_X86_64_COPY, R_X86_64_RELATIVE = 5, 8
TOKENS = (
    "version file masks tuned bfxil host_code none plain masked domains declared flags symbols "
    "name role var fun entry host domain defined weak at uses from helpers leaves constants "
    "section targets functions static indirect calls sites side pointers __template"
)


def write_programs(folder: Path) -> None:
    names = ["open", "café", "e" * 130]
    relocations = words(DATA, R_X86_64_RELATIVE, 0, DATA + 8, R_X86_64_COPY, 0)
    # Borrows, a literal load, system instructions and branches.
    others = bytes.fromhex(
        "ef830091 e00140f9 ef0312aa 40000058 00423bd5 1f2003d5 200000b4 00000094"
    )
    for state, arm, x86 in ("accepted", b"", b""), ("rejected", shapes.UNMASKED, shapes.WRPKRU):
        program = Program("aarch64", host=others, domains=[shapes.MASKED + others + arm])
        program.link_with_names(names).write(folder / f"aarch64-{state}")
        program = Program("x86_64", shapes.PLAIN + x86, shapes.GATE, [shapes.PLAIN, x86])
        program.data, program.rela, program.relr = bytes(64), relocations, words(DATA + 16, 7)
        program.link_with_names(names).write(folder / f"x86_64-{state}")


def write_objects(folder: Path) -> None:
    text = record(
        host_code="plain",
        declared=[{"name": "2", "flags": 1}],
        symbols=[{"name": "key", "role": "var", "domain": "d1", "defined": True, "at": "a.c:1"}],
        uses=[{"name": "puts", "from": "d1"}],
        leaves=[{"name": "aes", "domain": "d1"}],
        constants=[{"section": ".data.hive.d1.0undecided.0", "targets": ["key"]}],
    ) + record(domains=[{"name": "2", "flags": 1}, {"name": "d1", "flags": 0}])
    (folder / "records").write_text(text)
    file = elf.File("x86_64", elf.ET_REL)
    file.symbol(file.name("helper"), 0, info=elf.LOCAL_FUNCTION)
    file.symbol(file.name("key"), 0)
    file.text_section(".hive.record", text)
    file.write(folder / "object")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fuzzers", type=Path, help="the folder that they were built in")
    parser.add_argument("work", type=Path, help="gets the corpora, and inputs that fail")
    length = parser.add_mutually_exclusive_group(required=True)
    length.add_argument("--seconds", type=int, help="in all")
    length.add_argument("--runs", type=int, help="of the scanner's; the same ones each time")
    arguments = parser.parse_args()

    work: Path = arguments.work
    work.mkdir(parents=True, exist_ok=True)
    (work / "tokens").write_text("".join(f'"\\"{token}\\""\n' for token in TOKENS.split()))
    # The scanner has more code, and the reader's runs are shorter.
    for name, write_seeds, share, speed in (
        ("scanner", write_programs, 0.8, 1),
        ("records", write_objects, 0.2, 20),
    ):
        corpus = work / name
        corpus.mkdir(exist_ok=True)
        write_seeds(corpus)
        command = [f"{arguments.fuzzers}/hive-fuzz-{name}", "-print_funcs=0"]
        if arguments.runs:
            command += [f"-runs={arguments.runs * speed}", "-seed=1", "-reload=0"]
        else:
            command[0] += "-fast"
            command += [f"-max_total_time={max(1, round(arguments.seconds * share))}"]
        command += [f"-dict={work}/tokens", f"-artifact_prefix={work}/{name}-", "-timeout=60"]
        if status := subprocess.call([*command, str(corpus)]):
            return status
    return 0


if __name__ == "__main__":
    sys.exit(main())
