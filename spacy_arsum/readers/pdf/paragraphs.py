"""Gathers lines into paragraphs, across columns and pages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from spacy_arsum.readers.pdf.layout import Line, Page, has_stop

LARGER = 1.1
"""The least ratio between two font sizes that a reader takes for different."""

_BULLET = re.compile(r"[•◦▪▫■□●○◆❖➢►✓‣⁃]")
_ITEM = re.compile(r"[-–*] |\(?(?:\d{1,2}|[^\W\d])(?: ?[-–)]|\.) ")
_REACH = 6
"""How many lines up and down show how wide a column is."""


class ColumnLine(NamedTuple):
    """A line, with its place in its column."""

    line: Line
    page: int
    column_width: float
    space_left: float
    """The unused width between the line's end and the edge of its column."""
    is_row: bool
    """Whether it is a table's row. A justified line of two words only looks like one."""


Paragraph = list[ColumnLine]


def paragraphs(pages: Sequence[Page], body: float) -> list[Paragraph]:
    line_spacing = _line_spacing(pages, body)
    found: list[Paragraph] = []
    notes = 0  # How many of the last paragraphs are in small print.
    for index, page in enumerate(pages):
        for placed in _column_lines(page.lines, index, body):
            if found and _continues(found[-1], placed, body, line_spacing):
                found[-1].append(placed)
            elif 0 < notes < len(found) and _resumes(found[-notes - 1], found[-1], placed):
                # Footnotes stood in the middle of a sentence, so they move before its paragraph.
                found.append([*found.pop(-notes - 1), placed])
                notes = 0
            else:
                found.append([placed])
                notes = notes + 1 if placed.line.size * LARGER < body else 0
    return found


def _line_spacing(pages: Sequence[Page], body: float) -> float:
    """The usual distance between the lines of a paragraph, as a share of the font size."""
    steps = Counter(
        round((below.y - above.y) / above.size, 1)
        for page in pages
        for above, below in pairwise(page.lines)
        if above.size == below.size == body and above.is_over(below) and not has_stop(above.text)
    )
    return min(max(steps, key=steps.__getitem__, default=1.5), 3)


def _column_lines(lines: list[Line], page: int, body: float) -> Iterator[ColumnLine]:
    for index, line in enumerate(lines):
        near = lines[max(index - _REACH, 0) : index + _REACH + 1]
        column = [one for one in near if one.size < LARGER * line.size and one.overlaps(line)]
        column = [one for one in column if line.size > body or _is_same_size(one, line)] or [line]
        left, right = min(one.left for one in column), max(one.right for one in column)
        # Arabic may be aligned left, so space at the start counts too if it exceeds an indent.
        at_left, at_right = line.left - left, right - line.right
        start, end = (at_right, at_left) if line.rtl else (at_left, at_right)
        space_left = end if end > line.size / 2 else start if start > 5 * line.size else 0
        is_row = line.tabular and not any(_is_flush(line, one) for one in column if not one.tabular)
        yield ColumnLine(line, page, right - left, space_left, is_row)


def _is_flush(line: Line, other: Line) -> bool:
    return abs(line.left - other.left) + abs(line.right - other.right) < 0.1 * line.size


def _continues(paragraph: Paragraph, placed: ColumnLine, body: float, line_spacing: float) -> bool:
    last = paragraph[-1]
    above, below = last.line, placed.line
    if not _is_same_size(above, below) or _BULLET.match(below.text):
        return False
    is_under = last.page == placed.page and below.y > above.y
    step = (below.y - above.y) / above.size if is_under else line_spacing
    if above.size > LARGER * body and len(paragraph) < 4 and not has_stop(above.text):
        is_wrapped = above.width + _first_word_width(below) > 0.7 * last.column_width
        return is_wrapped and last.page == placed.page and above.is_over(below) and step < 2.3
    if not has_stop(above.text) and below.text[0].islower() and step < 2 * line_spacing:
        return True
    if step > 1.7 * line_spacing or last.is_row or (placed.is_row and last.space_left):
        return False
    is_short = last.space_left > 1.3 * _first_word_width(below) + above.size
    is_apart = step > 1.12 * line_spacing
    if has_stop(above.text):
        indent = above.right - below.right if below.rtl else below.left - above.left
        is_indented = is_under and indent > above.size and len(paragraph) > 1
        is_item = _ITEM.match(below.text) is not None
        return not (is_short or is_apart or is_indented or is_item or above.bold != below.bold)
    if above.bold != below.bold and (is_short or is_apart):
        return False
    if is_short and (is_apart or _ITEM.match(below.text)):
        return False
    return not is_short or not _stands_alone(paragraph, below, is_under)


def _first_word_width(line: Line) -> float:
    """An estimate that takes all characters to be equally wide."""
    return line.width * (len(line.text.split()[0]) + 1) / len(line.text)


def _stands_alone(paragraph: Paragraph, below: Line, is_under: bool) -> bool:
    """Whether a line with no stop is too short to have been wrapped, even round a picture."""
    last = paragraph[-1]
    if last.line.width > (0.6 if is_under else 0.4) * last.column_width:
        return False
    neighbours = [below, *(placed.line for placed in paragraph[-2:-1])]
    is_narrow_column = any(0.8 < line.width / (last.line.width or 1) < 1.25 for line in neighbours)
    return not (is_narrow_column and last.line.text.count(" ") >= 5)


def _resumes(paragraph: Paragraph, note: Paragraph, placed: ColumnLine) -> bool:
    """Whether a line continues a paragraph that footnotes interrupted."""
    last = paragraph[-1]
    is_cut = not has_stop(last.line.text) and last.space_left < 0.2 * last.column_width
    is_next_column = note[-1].page != placed.page or placed.line.y < note[-1].line.y
    is_prose = len(paragraph) > 1 or last.line.text.count(" ") >= 7
    return is_cut and is_next_column and is_prose and _is_same_size(last.line, placed.line)


def _is_same_size(one: Line, other: Line) -> bool:
    return 1 / LARGER < one.size / other.size < LARGER
