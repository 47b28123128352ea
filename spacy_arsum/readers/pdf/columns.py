"""Puts a page's lines in reading order.

Producers nearly always draw a text in the order in which it flows, which tells more than the
page's geometry can. So that order is kept, and only what contradicts the geometry is changed.
"""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from spacy_arsum.readers.pdf.layout import Line
from spacy_arsum.readers.pdf.letters import LTR, RTL, SPACE, TAB
from spacy_arsum.readers.pdf.lines import line_of

_GUTTER = 0.8
"""The narrowest gap between columns, as a share of the font size."""
_FEWEST_ROWS = 3
_FEWEST_LETTERS = 16
"""In a line of a column of prose. A table's cells are shorter, and are read row by row."""
_MOST_LINES = 500
"""A page with more is a chart or a map, and sorting it would take quadratic time."""


class _Gap(NamedTuple):
    """A space in a line, or the margin beside it."""

    position: int
    left: float
    right: float


def in_reading_order(lines: list[Line]) -> list[Line]:
    if len(lines) > _MOST_LINES:
        return lines
    ordered: list[Line] = []
    last = 0
    for line in _split_columns(lines):
        under = (i for i, other in enumerate(ordered) if other.y > line.y and line.is_over(other))
        place = next(under, len(ordered))
        if last < place and ordered[last].y < line.y:
            # It continues the previous line's column, so it goes before any line that is lower.
            place = next((i for i in range(last + 1, place) if ordered[i].y > line.y), place)
        ordered.insert(last := place, line)
    return ordered


def _split_columns(lines: list[Line]) -> Iterator[Line]:
    """Separates columns that were drawn row by row, across their gutter."""
    start = 0
    while start < len(lines):
        for gutter in _gaps(lines[start]):
            halves = _split_at_gutter(lines[start:], *gutter)
            if _is_prose(halves):
                left, right = ([one for one in side if one] for side in zip(*halves, strict=True))
                kinds = [glyph.kind for line in left + right for glyph in line.glyphs]
                for side in (right, left) if kinds.count(RTL) > kinds.count(LTR) else (left, right):
                    yield from _split_columns(side)
                start += len(halves)
                break
        else:
            yield lines[start]
            start += 1


def _gaps(line: Line) -> list[tuple[float, float]]:
    least = _GUTTER * line.size
    return [
        (glyph.left, glyph.right)
        for glyph in line.glyphs
        if not glyph.font and glyph.right - glyph.left > least
    ][:8]


def _split_at_gutter(
    lines: list[Line], left: float, right: float
) -> list[tuple[Line | None, Line | None]]:
    """Each line's part on either side of a gutter, for as long as the gutter runs."""
    halves: list[tuple[Line | None, Line | None]] = []
    for line in lines:
        spaces = [(i, one) for i, one in enumerate(line.glyphs) if one.kind in (SPACE, TAB)]
        gaps = [
            _Gap(-1, -inf, line.left),
            _Gap(len(line.glyphs), line.right, inf),
            *(_Gap(i, space.left, space.right) for i, space in spaces),
        ]
        index, start, end = max(gaps, key=lambda gap: min(gap.right, right) - max(gap.left, left))
        left, right = max(left, start), min(right, end)
        if right - left < _GUTTER * line.size or line.y < lines[0].y:
            break
        halves.append((_part(line, 0, max(index, 0)), _part(line, index + 1, len(line.glyphs))))
    return halves


def _part(line: Line, start: int, end: int) -> Line | None:
    if start >= end:
        return None
    part = line_of(line.glyphs[start:end])
    part.y = line.y
    return part


def _is_prose(halves: list[tuple[Line | None, Line | None]]) -> bool:
    both = [(left, right) for left, right in halves if left and right]
    full = sum(all(map(_is_wordy, pair)) for pair in both)
    return full >= max(_FEWEST_ROWS, 0.6 * len(both))


def _is_wordy(line: Line) -> bool:
    cells = "".join(glyph.kind for glyph in line.glyphs).split(TAB)
    return all(cell.count(RTL) + cell.count(LTR) >= _FEWEST_LETTERS for cell in cells)
