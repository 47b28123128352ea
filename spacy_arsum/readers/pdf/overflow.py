"""Removes the hidden copy of a line at a page break.

A browser draws glyphs whose ink reaches over the break on both pages, and clips one copy.
"""

from spacy_arsum.readers.pdf.layout import Line, Page

_ZONE = 0.25
"""Of the page's height."""
_LINES = 4


def drop_overflow(page: Page, following: Page) -> None:
    foot = [line for line in page.lines if line.y > (1 - _ZONE) * page.height]
    head = [line for line in following.lines if line.y < _ZONE * following.height]
    lowest = {line: _places(line) for line in sorted(foot, key=lambda line: -line.y)[:_LINES]}
    for upper in sorted(head, key=lambda line: line.y)[:_LINES]:
        places = _places(upper)
        for lower in lowest:
            if lowest[lower] <= places and lower in page.lines:
                page.lines.remove(lower)
            elif places < lowest[lower] and upper in following.lines:
                following.lines.remove(upper)


def _places(line: Line) -> set[tuple[str, int]]:
    return {(glyph.text, int(glyph.left * 10)) for glyph in line.glyphs if glyph.font}
