"""Draws overhead against a size, such as the number of clients, as SVG."""

import math
from collections.abc import Mapping
from html import escape
from pathlib import Path

WIDTH, HEIGHT = 760, 420
LEFT, RIGHT, TOP, BOTTOM = 70, 520, 50, 360
INSET = 25  # From the sides of the frame to the outermost points.
COLOURS = ["#0072b2", "#d55e00", "#009e73"]  # Okabe and Ito's, for colour-blind readers.

# By workload and variant, then by size. A variant other than "" is dashed.
Ratios = Mapping[tuple[str, str], Mapping[int, float]]


def ticks(low: float, high: float) -> list[float]:
    """A few round numbers that enclose the range."""
    unit = 10.0 ** math.floor(math.log10((high - low) / 6))
    step = next(unit * factor for factor in (1, 2, 5, 10) if (high - low) / (unit * factor) <= 6)
    return [step * i for i in range(math.floor(low / step), math.ceil(high / step) + 1)]


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(words)}</text>'


def line(points: list[tuple[float, float]], style: str) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{path}" fill="none" {style}/>'


def draw(title: str, axis: str, ratios: Ratios, goal: float | None) -> str:
    sizes = sorted({count for series in ratios.values() for count in series})
    every = [ratio for series in ratios.values() for ratio in series.values()]
    levels = ticks(100 * (min(1, *every) - 1), 100 * (max(goal or 1.01, *every) - 1))

    def x_of(count: int) -> float:
        share = math.log(count / sizes[0]) / (math.log(sizes[-1] / sizes[0]) or 1)
        return LEFT + INSET + share * (RIGHT - LEFT - 2 * INSET)

    def y_of(percent: float) -> float:
        return BOTTOM - (percent - levels[0]) / (levels[-1] - levels[0]) * (BOTTOM - TOP)

    def rule(percent: float, style: str) -> str:
        return line([(LEFT, y_of(percent)), (RIGHT, y_of(percent))], style)

    centred = 'text-anchor="middle"'
    shapes = [
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>',
        text(LEFT, TOP - 22, title, 'font-size="15" font-weight="bold"'),
        text((LEFT + RIGHT) / 2, BOTTOM + 44, f"{axis} (logarithmic)", centred),
        *(text(x_of(count), BOTTOM + 22, f"{count:,}", centred) for count in sizes),
    ]
    for level in levels:
        shapes.append(rule(level, f'stroke="{"#ddd" if level else "#555"}"'))
        shapes.append(text(LEFT - 8, y_of(level) + 4, f"{level:g}%", 'text-anchor="end"'))

    legend = []
    workloads = list(dict.fromkeys(name for name, _ in ratios))
    for (name, variant), series in ratios.items():
        colour = COLOURS[workloads.index(name) % len(COLOURS)]
        style = f'stroke="{colour}" stroke-width="2"' + ' stroke-dasharray="6,4"' * bool(variant)
        points = [(x_of(count), y_of(100 * (series[count] - 1))) for count in sorted(series)]
        shapes.append(line(points, style))
        shapes += (f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3" fill="{colour}"/>' for x, y in points)
        legend.append((f"{name}, {variant}" if variant else name, style))
    if goal:
        style = 'stroke="black" stroke-dasharray="2,3"'
        shapes.append(rule(100 * (goal - 1), style))
        legend.append(("goal, for the solid lines", style))
    for row, (label, style) in enumerate(legend):
        y = TOP + 8 + 22 * row
        shapes += line([(RIGHT + 16, y), (RIGHT + 42, y)], style), text(RIGHT + 48, y + 4, label)

    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}"'
        ' font-family="sans-serif" font-size="13">\n' + "\n".join(shapes) + "\n</svg>\n"
    )


def save(path: Path, title: str, axis: str, ratios: Ratios, goal: float | None = None) -> None:
    path.write_text(draw(title, axis, ratios, goal))
    print(f"The plot is {path}")
