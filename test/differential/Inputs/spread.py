"""Annotates a Csmith program, so that it runs in the host and two domains without a violation.

This relies on the layout of Csmith's output: a line for each global and each function header, and
a closing brace in the first column.
"""

import random
import re

DOMAINS = ("left", "right")
HOST = "host"
# An unannotated static function, which runs on the side of whoever calls it.
HELPER = "helper"

COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
HEADER = re.compile(r"^static [^=\n]*?\b(func_\d+)\(", re.MULTILINE)
FUNCTION = re.compile(HEADER.pattern + r"[^;\n]*\n(\{.*?^\})", re.MULTILINE | re.DOTALL)
GLOBAL = re.compile(r"^static [^=\n]*?\b(g_\d+)[^=\n]*=", re.MULTILINE)
MAIN = re.compile(r"^int main ", re.MULTILINE)
# One of main's statements that hash a variable: a call, or a loop nest for an array.
HASH = re.compile(r"^    (?:transparent_crc[^\n]*|for .*?^    \})", re.MULTILINE | re.DOTALL)
VARIABLE = re.compile(r"\bg_\d+")
CALL = re.compile(r"\bfunc_\d+")
ADDRESS = re.compile(r"&(g_\d+)")
LOCAL_ADDRESS = re.compile(r"&[lp]_\d+")


def choose_sides(bodies: dict[str, str], seed: int) -> dict[str, str]:
    """Places each function. The first is in a domain, so that even main's call crosses."""
    generator = random.Random(seed)
    sides = {name: generator.choice([*DOMAINS, HOST] * 2 + [HELPER]) for name in bodies}
    sides["func_1"] = generator.choice(DOMAINS)
    return sides


def users(
    pattern: re.Pattern[str], bodies: dict[str, str], sides: dict[str, str]
) -> dict[str, set[str]]:
    """Maps each name that matches `pattern` to the sides that mention it."""
    result: dict[str, set[str]] = {}
    for function, body in bodies.items():
        for name in pattern.findall(body):
            result.setdefault(name, set()).add(sides[function])
    return result


def choose_owners(source: str, used_from: dict[str, set[str]]) -> dict[str, str]:
    """Gives a domain each variable that only it names, and that no pointer can reach."""
    escaped = set(ADDRESS.findall(source))
    return {
        name: domain
        for name, sides in used_from.items()
        for domain in DOMAINS
        if sides == {domain} and name not in escaped
    }


def outline_hashes(main: str, owners: dict[str, str]) -> str:
    """Moves the hashing of each private variable from main to an entry of its domain."""
    entries: list[str] = []

    def outline(statement: re.Match[str]) -> str:
        owner = owners.get(VARIABLE.findall(statement[0])[0])
        if not owner:
            return statement[0]
        name = f"hash_{len(entries)}"
        entries.append(
            f"PRI_ENTRY({owner}) static void {name}(int print_hash_value)\n"
            f"{{\n    int i, j, k;\n{statement[0]}\n}}\n\n"
        )
        return f"    {name}(print_hash_value);"

    main = HASH.sub(outline, main)
    return "".join(entries) + main


def spread(source: str, seed: int) -> str:
    """Returns `source` with annotations. It must not take the address of a local."""
    source = COMMENT.sub("", source)
    bodies = dict(FUNCTION.findall(source))
    main = MAIN.search(source)
    if not main or "func_1" not in bodies or set(bodies) != set(HEADER.findall(source)):
        raise ValueError("Csmith's output does not have the expected layout")
    if LOCAL_ADDRESS.search(source):
        raise ValueError("the program takes the address of a local, which could leave its domain")

    sides = choose_sides(bodies, seed)
    called_from = users(CALL, bodies, sides) | {"func_1": {HOST}}
    owners = choose_owners(source, users(VARIABLE, bodies, sides))

    def annotate_function(header: re.Match[str]) -> str:
        side = sides[header[1]]
        if side == HELPER:
            return header[0]
        if side == HOST:
            return f"HIVE_HOST {header[0]}"
        role = "PRI_FUN" if called_from.get(header[1]) == {side} else "PRI_ENTRY"
        return f"{role}({side}) {header[0]}"

    def annotate_variable(line: re.Match[str]) -> str:
        return f"PRI_VAR({owners[line[1]]}) {line[0]}" if line[1] in owners else line[0]

    program = HEADER.sub(annotate_function, source[: main.start()])
    program = GLOBAL.sub(annotate_variable, program)
    return f"#include <hive.h>\n{program}{outline_hashes(source[main.start() :], owners)}"
