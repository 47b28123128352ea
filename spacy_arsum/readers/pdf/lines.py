"""Gathers glyphs into lines: left to right, with spaces between words."""

import unicodedata
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter

from playa.pdftypes import Rect

from spacy_arsum.readers.pdf.layout import Glyph, Line
from spacy_arsum.readers.pdf.letters import (
    ARABIC_DIGIT,
    DIGIT,
    FILLER,
    RTL,
    SPACE,
    TAB,
    TATWEEL,
)
from spacy_arsum.readers.pdf.marks import with_marks

# All as shares of the font size.
_NEW_LINE = 0.6
_WORD_GAP = 0.15
_DRAWN_SPACE = 0.02
"""The least gap that is a space if the file draws one there."""
_SAME_LINE_GAP = 0.6
"""Narrower than any gutter between columns."""
_CELL_GAP = 2.5
_OVERPRINT = 0.12

_UNSEEN = SPACE + FILLER
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_MOST_PIECES = 30


@dataclass(slots=True)
class _Row:
    solid: list[Glyph]
    rest: list[Glyph]
    left: float
    right: float
    y: float
    size: float


def lines(glyphs: list[Glyph], box: Rect) -> list[Line]:
    """In the order of drawing, which keeps columns apart. Text off the page is left out."""
    left, top, right, bottom = box
    rows: list[_Row] = []
    by_baseline: dict[int, list[_Row]] = defaultdict(list)
    for row in _rows(with_marks(glyphs)):
        if row.right < left or row.left > right or not top < row.y < bottom + row.size:
            continue
        band = int(row.y // 4)
        near = (one for step in (0, -1, 1) for one in by_baseline[band + step][-_MOST_PIECES:])
        if whole := next((one for one in near if _is_part(row, one)), None):
            whole.solid += row.solid
            whole.rest += row.rest
            whole.left, whole.right = min(whole.left, row.left), max(whole.right, row.right)
        else:
            rows.append(row)
            by_baseline[band].append(row)
    draws_spaces = sum(glyph.kind == SPACE for row in rows for glyph in row.rest) > len(rows)
    return [line_of(_spaced(row, draws_spaces), top) for row in rows]


def line_of(glyphs: list[Glyph], top: float = 0) -> Line:
    sample = [glyph for glyph in glyphs[:: 1 + len(glyphs) // 12] if glyph.font] or glyphs
    # A Latin word or a number in an Arabic line is often set in another size.
    sample = [glyph for glyph in sample if glyph.kind == RTL] or sample
    usual = sorted(sample, key=attrgetter("size"))[len(sample) // 2]
    return Line(
        glyphs=glyphs,
        left=glyphs[0].left,
        right=glyphs[-1].right,
        y=usual.y - top,
        size=round(usual.size, 1) or usual.size,
        bold=all(glyph.bold for glyph in sample),
        tabular=any(glyph.kind == TAB for glyph in glyphs),
    )


def _rows(glyphs: list[Glyph]) -> Iterator[_Row]:
    """Glyphs that are drawn one after another on a baseline."""
    solid: list[Glyph] = []
    rest: list[Glyph] = []
    y = size = 0.0
    for glyph in glyphs:
        if glyph.kind in _UNSEEN:
            # Word starts each run with a space under its first letter, which parts no words.
            if glyph.kind != SPACE or (solid and _touches(solid[-1], glyph)):
                rest.append(glyph)
            continue
        if glyph.y != y:
            if solid and abs(glyph.y - y) > _NEW_LINE * max(size, glyph.size):
                # What was drawn since the last letter may belong to either row.
                ours = [one for one in rest if abs(one.y - y) <= abs(one.y - glyph.y)]
                yield _row(solid, ours)
                solid, rest = [], [one for one in rest if abs(one.y - y) > abs(one.y - glyph.y)]
                rest = [one for one in rest if abs(one.y - glyph.y) < glyph.size]
            y, size = glyph.y, glyph.size
        solid.append(glyph)
    if solid:
        yield _row(solid, rest)


def _touches(one: Glyph, other: Glyph) -> bool:
    return max(one.left - other.right, other.left - one.right) < 0.3 * one.size


def _row(solid: list[Glyph], rest: list[Glyph]) -> _Row:
    middle = solid[len(solid) // 2]
    left, right = min(map(attrgetter("left"), solid)), max(map(attrgetter("right"), solid))
    return _Row(solid, rest, left, right, middle.y, middle.size)


def _is_part(row: _Row, whole: _Row) -> bool:
    """Whether a row drawn later fills in, extends or overprints an earlier one."""
    gap = max(row.left - whole.right, whole.left - row.right)
    # Two long rows that stand further apart than words do are the cells of a table.
    reach = _SAME_LINE_GAP if min(len(row.solid), len(whole.solid)) < 20 else _SAME_LINE_GAP / 2
    return (
        abs(row.y - whole.y) < 0.25 * whole.size
        and gap < reach * whole.size
        and 0.7 < row.size / whole.size < 1.4
    )


def _spaced(row: _Row, draws_spaces: bool) -> list[Glyph]:
    solid = _without_overprint(sorted(row.solid, key=lambda glyph: glyph.left + glyph.right))
    _raise_digits(solid)
    middles = [glyph.left + glyph.right for glyph in solid]
    fillers: dict[int, list[Glyph]] = defaultdict(list)
    drawn: set[int] = set()
    for glyph in row.rest:
        middle = glyph.left + glyph.right
        if abs(glyph.y - row.y) < row.size:
            if glyph.kind == SPACE:
                drawn.add(bisect(middles, middle))
            else:
                fillers[bisect(middles, middle)].append(glyph)
    gaps = [0, *(after.left - before.right for before, after in pairwise(solid)), 0]
    for index, some in fillers.items():
        gaps[index] -= sum(glyph.right - glyph.left for glyph in some)
    breaks = _breaks(gaps, drawn, row.size, draws_spaces)
    for index, some in fillers.items():
        # Justifying never ends a word with a tatweel. Authors do, in abbreviations and prefixes.
        ends_word = not index or index in breaks or solid[index - 1].kind != RTL
        is_typed = any(glyph.text == TATWEEL for glyph in some)
        if ends_word and is_typed and index < len(solid) and solid[index].kind == RTL:
            solid[index].text += TATWEEL
    widths = [gaps[index] for index in breaks]
    # A justified line may have wide gaps too, but they are all alike.
    is_even = len(widths) > 1 and max(widths) < 1.1 * min(widths)
    for index in reversed(breaks):
        kind = TAB if gaps[index] > _CELL_GAP * row.size and not is_even else SPACE
        left, right = solid[index - 1].right, solid[index].left
        solid.insert(index, Glyph(" ", kind, left, right, row.y, row.size))
    return solid


def _breaks(gaps: list[float], drawn: set[int], size: float, draws_spaces: bool) -> list[int]:
    """The glyphs that start a word. TeX draws no spaces, and kerning can all but close one."""
    word_gap, least = _WORD_GAP * size, _DRAWN_SPACE * size
    if draws_spaces and len(gaps) > 3 * len(drawn) + 3:
        word_gap += min(max(0, sorted(gaps)[len(gaps) // 2]), size / 2)  # Letter spacing.
    return [i for i, gap in enumerate(gaps) if gap > least and (gap > word_gap or i in drawn)]


def _without_overprint(solid: list[Glyph]) -> list[Glyph]:
    """Text is drawn twice, a little apart, to make it bold or give it a shadow."""
    kept = []
    latest: dict[str, Glyph] = {}
    for glyph in solid:
        before = latest.get(glyph.text)
        if not before or glyph.left - before.left > glyph.size or not _is_copy(before, glyph):
            kept.append(glyph)
        latest[glyph.text] = glyph
    return kept


def _is_copy(before: Glyph, glyph: Glyph) -> bool:
    width, shift = glyph.right - glyph.left, glyph.left - before.left
    is_alike = abs(before.right - before.left - width) <= 0.05 * width
    return is_alike and shift <= min(_OVERPRINT * glyph.size, 0.75 * width or glyph.size)


def _raise_digits(solid: list[Glyph]) -> None:
    """Keeps a power or a footnote's number from becoming more digits of what it follows."""
    main = max(solid, key=attrgetter("size"))
    small = 0.85 * main.size
    for glyph in [glyph for glyph in solid if glyph.size < small]:
        is_raised = 0.2 < (main.y - glyph.y) / main.size < 0.6
        if is_raised and glyph.kind in (DIGIT, ARABIC_DIGIT) and glyph.text.isdecimal():
            glyph.text = "".join(_SUPERSCRIPTS[unicodedata.digit(one)] for one in glyph.text)
        elif is_raised and glyph.text in "-\N{MINUS SIGN}":
            glyph.text, glyph.kind = "\N{SUPERSCRIPT MINUS}", DIGIT
