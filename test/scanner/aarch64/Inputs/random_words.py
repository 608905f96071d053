"""A second opinion on the scanner, from the text of a disassembly.

"random_words.py" prints random words, with reserved registers made common.
"random_words.py FINDINGS DISASSEMBLY" fails if one of them was accepted whose
text shows an unmasked access or a stray write to a reserved register.
"""

import random
import re
import sys
from pathlib import Path
from typing import NamedTuple

WORDS = 150_000

SAFE_ADDRESS = re.compile(
    r"\[x18, x14\]$"
    r"|\[(x13|x15|x18)(, #-?\w+|, xzr(, lsl #\d)?)?\]$"
    r"|\[(x13|x15), w\w+, [su]xtw( #\d)?\]$"
    r"|\[sp(, #-?\w+)?\](!|, #-?\w+)?$"
)
SAFE_WRITE = re.compile(
    r"and x14, x\w+, #0x7fffffffffffff$"
    r"|adrp x14,"
    r"|orr x1[35], x18, x14$"
    r"|mov x1[35], (x18|sp)$"
    r"|mov sp, sp$"
    r"|bfxil x1[35], x\w+, #0, #55$"
    r"|bfxil x30, x\w+, #0, #23$"
    r"|(add x1[35]|add sp|sub sp), sp, #"
)
# The operands that a mnemonic writes, where that is not just the first.
WRITTEN = [
    (r"stl?x[rp].?", [0]),
    (r"st.*|cm[pn]|ccm[pn]|tst|[ct]bn?z|rmif|setf\d+|msr|br|blr|ret", []),
    (r"ld(n?p|psw|a?xp)|casp.*", [0, 1]),
    (r"swp.*|ld(add|clr|eor|set|[su]max|[su]min).*", [1]),
    (r".*", [0]),
]


class Rules(NamedTuple):
    reserved: tuple[str, ...] = ("13", "14", "15", "18", "30", "sp")
    safe_write: re.Pattern[str] = SAFE_WRITE
    safe_load: re.Pattern[str] = SAFE_ADDRESS
    safe_store: re.Pattern[str] = SAFE_ADDRESS


DOMAIN = Rules()


def generate() -> None:
    source = random.Random(1)
    print("domain random")
    for _ in range(WORDS):
        word = source.getrandbits(32)
        for shift in (0, 5, 10, 16):
            if source.random() < 0.3:
                register = source.choice([0, 13, 14, 15, 18, 30, 31, 31])
                word = word & ~(31 << shift) | register << shift
        print(f".inst {word:#x}")


def is_safe(text: str, rules: Rules = DOMAIN) -> bool:
    mnemonic, _, rest = text.partition(" ")
    if mnemonic == "<unknown>" or re.search(r"\b([zp]\d+|za)\b", rest):
        return False
    if mnemonic in ("prfm", "prfum", "rprfm"):
        return True
    stores = re.match(r"st|swp|cas|ld(add|clr|eor|set|[su]max|[su]min)", mnemonic)
    safe_address = rules.safe_store if stores else rules.safe_load
    if re.search(r"\[(x|sp)", rest) and not safe_address.search(rest):
        return False
    written = next(at for name, at in WRITTEN if re.fullmatch(name, mnemonic))
    operands = [operand.lstrip("wx") for operand in rest.split(", ")]
    stray = any(operands[index] in rules.reserved for index in written)
    return not stray or bool(rules.safe_write.match(text))


def check(findings: str, disassembly: str) -> int:
    rejected = set(re.findall(r"error: 0x(\w+)", findings))
    accepted = [
        " ".join(text.partition("//")[0].split())
        for address, text in re.findall(r"^ *(\w+): (.*)", disassembly, re.MULTILINE)
        if address not in rejected
    ]
    unsafe = [text for text in accepted if not is_safe(text)]
    for text in unsafe:
        print("accepted:", text)
    print(f"{len(accepted)} accepted, {len(rejected)} rejected")
    return 1 if unsafe or len(accepted) < WORDS // 20 else 0


if __name__ == "__main__":
    if len(sys.argv) == 1:
        generate()
    else:
        sys.exit(check(*(Path(path).read_text() for path in sys.argv[1:])))
