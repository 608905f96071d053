"""Prints what both monitors report."""

from collections.abc import Mapping


def verdict(value: float, goal: float, unit: str, digits: int = 0) -> str:
    outcome = "meets" if value <= goal else "MISSES"
    return f"{value:.{digits}f}{unit}, which {outcome} the goal of {goal}{unit}"


def print_table(title: str, corner: str, cells: Mapping[str, Mapping[str, str]]) -> None:
    """`cells` is by row and then by column."""
    columns = list(dict.fromkeys(column for row in cells.values() for column in row))
    lines = [[corner, *columns]]
    lines += ([name, *(row[column] for column in columns)] for name, row in cells.items())
    first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
    print(f"\n{title}")
    for name, *rest in lines:
        padded = (cell.rjust(width + 3) for cell, width in zip(rest, widths, strict=True))
        print((name.ljust(first) + "".join(padded)).rstrip(), flush=True)


def print_memory(title: str, output: str, goal: int) -> None:
    """`output` comes from memory.c."""
    names = ["resident", "page tables", "mappings in all"]
    rows = [line.split("\t") for line in output.splitlines()]
    cells = {name: {row[0]: row[i] for row in rows} for i, name in enumerate(names, 1)}
    print_table(title, "instances", cells)
    _, resident, tables, _ = rows[-1]
    print(f"Each takes {verdict(float(resident) + float(tables), goal, ' bytes')}.")
