"""How many instances and clients the benchmarks use."""

from dataclasses import dataclass

STRUCTURES = ["list", "B+ tree", "hash table"]


@dataclass(frozen=True)
class Scale:
    small: list[int]  # Small instances that are live at once.
    structures: list[int]  # Instances with a data structure each.
    clients: list[int]
    turns: int  # The fewest of clients' turns that make a sample.
    starts: int  # Of a timed server. Where its pages happen to lie moves its time by about 1%.
    items: int  # In a cache that is weighed.


FULL = Scale([10_000, 100_000], [1, 10, 50, 100, 200], [16, 500, 5000], 2000, 5, 24_000)
QUICK = Scale([20, 200], [1, 2], [16, 20], 32, 1, 150)
