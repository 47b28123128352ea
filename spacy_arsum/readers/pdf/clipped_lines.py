"""Removes the hidden copy of a line at a page break.

A browser draws glyphs whose ink reaches over the break on both pages, and clips one copy.
"""

from spacy_arsum.readers.pdf.layout import Line, Page
from spacy_arsum.readers.pdf.letters import MARK, kind

_ZONE = 0.25
"""The share of a page's height, at its top and at its foot, that is searched."""
_LINES = 4


def drop_clipped_lines(page: Page, following: Page) -> None:
    foot = [line for line in page.lines if line.y > (1 - _ZONE) * page.height]
    head = [line for line in following.lines if line.y < _ZONE * following.height]
    for upper in sorted(head, key=lambda line: line.y)[:_LINES]:
        for lower in sorted(foot, key=lambda line: -line.y)[:_LINES]:
            if _is_copy(lower, upper) and lower in page.lines:
                page.lines.remove(lower)
            elif _is_copy(upper, lower) and upper in following.lines and lower in page.lines:
                following.lines.remove(upper)


def _is_copy(part: Line, whole: Line) -> bool:
    if part.left < whole.left or part.right > whole.right or len(part.glyphs) > len(whole.glyphs):
        return False
    drawn = [glyph for glyph in part.glyphs if glyph.font]
    # If only diacritics cross the break, the copy is a few scattered letters that carry them.
    is_scattered = sum(glyph.right - glyph.left for glyph in drawn) < part.width / 3
    if is_scattered and all(kind(glyph.text[-1]) == MARK for glyph in drawn):
        return True
    places = {(glyph.text[0], round(glyph.left, 1)) for glyph in whole.glyphs}
    return all((glyph.text[0], round(glyph.left, 1)) in places for glyph in drawn)
