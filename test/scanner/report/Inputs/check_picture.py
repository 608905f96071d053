"""Prints the texts of the SVG on stdin, if all are in the picture and none overlap."""

import sys
from collections import defaultdict
from xml.etree import ElementTree

SVG = "{http://www.w3.org/2000/svg}"

root = ElementTree.parse(sys.stdin).getroot()
kinds = {element.tag.removeprefix(SVG) for element in root}
assert kinds <= {"title", "rect", "path", "text"}, f"not self-contained: {kinds}"

spans_by_row: dict[int, list[tuple[float, float, str]]] = defaultdict(list)
for element in root.iter(SVG + "text"):
    text, size = element.text or "", int(element.attrib["font-size"])
    # The average width of a character, in em.
    width = len(text) * size * (0.602 if "font-family" in element.attrib else 0.5)
    shift = {"start": 0, "middle": 0.5, "end": 1}[element.get("text-anchor", "start")]
    left, baseline = int(element.attrib["x"]) - shift * width, int(element.attrib["y"])
    assert 0 <= left <= int(root.attrib["width"]) - width, f"{text} is outside"
    assert size <= baseline <= int(root.attrib["height"]), f"{text} is outside"
    for row in range(baseline - size + 2, baseline):
        for start, end, other in spans_by_row[row]:
            assert end <= left or left + width <= start, f"{text} overlaps {other}"
        spans_by_row[row].append((left, left + width, text))
    print(text)
