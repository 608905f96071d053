"""mutate_aarch64.py PROGRAM COUNT [RULES]: breaks each masked instruction in COUNT ways of a kind.

A change counts if its disassembly breaks the rules. One copy of the program
holds many, 16 instructions apart, and each needs a finding at its own address.
"""

import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from mutants import Mutant, Program, disassemble
from random_words import DOMAIN, SAFE_WRITE, Rules, is_safe

SPACING = 16
RESERVED = (13, 14, 15, 18, 30, 31)
UNMASKED = [number for number in range(31) if number not in (15, 18)]
# The lowest bits of the fields that hold registers.
DESTINATION, BASE, SECOND, INDEX = 0, 5, 10, 16

ON_STACK = r"\[sp(, #-?\w+)?\](!|, #-?\w+)?$"
BFXIL_ADDRESS = re.compile(rf"\[x1[58](, #-?\w+|, xzr(, lsl #\d)?)?\]$|{ON_STACK}")
RULES = {
    "domain": DOMAIN,
    "sandbox": Rules(
        safe_write=re.compile(rf"bfxil x13, x\w+, #0, #44$|(?!\w+ x13,)({SAFE_WRITE.pattern})"),
        safe_store=re.compile(rf"\[x13(, #-?\w+)?\]$|{ON_STACK}"),
    ),
    "bfxil": Rules(
        reserved=("15", "18", "30", "sp"),
        safe_write=re.compile(
            r"bfxil x18, x\w+, #0, #56$|bfxil x30, x\w+, #0, #23$"
            r"|mov (x15, x18|x15, sp|sp, sp)$|(add x15|add sp|sub sp), sp, #"
        ),
        safe_load=BFXIL_ADDRESS,
        safe_store=BFXIL_ADDRESS,
    ),
    "masked-host": Rules(reserved=("13", "14", "15", "18")),
}
MASK = re.compile(rf"bfxil x1[38],|{SAFE_WRITE.pattern}")

# From a word and its text to the words that may replace it.
Change = Callable[[int, str], Iterable[int]]


def with_register(word: int, field: int, number: int) -> int:
    return word & ~(31 << field) | number << field


def unmask_base(word: int, text: str) -> Iterable[int]:
    if re.search(r"\[(x|sp)", text) and not text.startswith("prf"):
        yield from (with_register(word, BASE, number) for number in UNMASKED)


def unmask_index(word: int, text: str) -> Iterable[int]:
    if text.endswith("[x18, x14]") and not text.startswith("prf"):
        yield from (with_register(word, INDEX, number) for number in range(31) if number != 14)


def redirect_result(word: int, text: str) -> Iterable[int]:
    fields = [DESTINATION]
    if re.match(r"ld(n?p|psw|a?xp) ", text):
        fields.append(SECOND)
    if re.match(r"stl?x|cas", text):
        fields.append(INDEX)
    if "[" in text or not re.search(r"\b0x\w+ <", text) or text.startswith("adr"):
        yield from (with_register(word, at, number) for at in fields for number in RESERVED)


def damage_mask(word: int, text: str) -> Iterable[int]:
    if MASK.match(text):
        yield from (word ^ 1 << bit for bit in range(32))


def escape_arena(word: int, text: str) -> Iterable[int]:
    """A store takes another masked base, or a load becomes a store."""
    if re.search(r"\[x13", text):
        yield from (with_register(word, BASE, number) for number in (15, 18))
    if re.match(r"ld(u?r[bh]?|p) .*\[x1[58]", text):
        yield word ^ 1 << 22


def swap_result(word: int, text: str) -> Iterable[int]:
    if re.match(r"(add|mov|ldr) [wx][0-7],", text):
        yield word ^ 1


def texts_of(words: list[int]) -> dict[int, str]:
    with tempfile.TemporaryDirectory() as work:
        path = Path(work, "words.o")
        source = "".join(f".inst {word:#x}\n" for word in words)
        command = ["llvm-mc", "-triple=aarch64", "-filetype=obj", "-o", str(path)]
        subprocess.run(command, input=source, text=True, check=True)
        return {word: text for word, (_, text) in zip(words, disassemble(path), strict=True)}


def choices_of(
    texts: dict[int, str], change: Change, rules: Rules, safe: bool = False
) -> dict[int, list[int]]:
    changed = {word: set(change(word, text)) - {word} for word, text in texts.items()}
    wanted = {
        word
        for word, text in texts_of(sorted(set().union(*changed.values()))).items()
        if text != "<unknown>" and is_safe(text, rules) == safe
    }
    return {word: sorted(words & wanted) for word, words in changed.items()}


def copies_of(
    code: list[tuple[int, int]], choices: dict[int, list[int]], count: int
) -> Iterator[list[Mutant]]:
    source = random.Random(1)
    for phase in range(SPACING):
        copies: list[list[Mutant]] = [[] for _ in range(count)]
        for address, word in code[phase::SPACING]:
            chosen = source.sample(choices[word], min(count, len(choices[word])))
            for copy, new in zip(copies, chosen, strict=False):
                copy.append(Mutant(address, new.to_bytes(4, "little"), address))
        yield from copies


def main() -> int:
    program, count = Program(Path(sys.argv[1])), int(sys.argv[2])
    name = sys.argv[3] if len(sys.argv) > 3 else "domain"
    rules = RULES[name]
    code, texts = [], {}
    for section in program.sections:
        if section == ".text" if name == "masked-host" else section.startswith(".text.hive."):
            for address, text in program.instructions(section):
                if word := int.from_bytes(program.read(address, 4), "little"):
                    code.append((address, word))
                    texts[word] = text

    bases = choices_of(texts, unmask_base, rules)
    accesses = [word for _, word in code if any(unmask_base(word, texts[word]))]
    spared = sum(not bases[word] for word in accesses)
    print(f"{len(code)} instructions, {len(accesses)} accesses, {spared} with no mutant")
    program.check("an unmasked base", copies_of(code, bases, count))
    changes = {
        "an unmasked index": unmask_index,
        "a result in a reserved register": redirect_result,
        "a damaged mask": damage_mask,
        "a store outside the arena": escape_arena,
    }
    for title, change in changes.items():
        if any((choices := choices_of(texts, change, rules)).values()):
            program.check(title, copies_of(code, choices, count))
    harmless = choices_of(texts, swap_result, rules, safe=True)
    program.check("a harmless change", copies_of(code, harmless, 1), harmless=True)
    return program.missed


if __name__ == "__main__":
    sys.exit(main())
