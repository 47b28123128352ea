"""Keeps short quotations and asides whole."""

import re

MAX_CHARACTERS = 320

_INSIDE = f"{{1,{MAX_CHARACTERS}}}+"
_QUOTED = (
    rf"\u00ab[^\u00ab\u00bb]{_INSIDE}\u00bb|\u201c[^\u201c\u201d]{_INSIDE}\u201d"
    # A straight quote opens only before a word, and closes only after one.
    rf'|"(?![\s.,:\u060c])[^"]{_INSIDE}(?<!\s)"'
)
QUOTATION = re.compile(_QUOTED)
QUOTATION_OR_ASIDE = re.compile(rf"{_QUOTED}|\([^()]{_INSIDE}\)")


def outside(
    enclosed: re.Pattern[str], places: list[int], text: str, start: int, end: int
) -> list[int]:
    """Those of the rising places that no match of `enclosed` holds."""
    if not places:
        return places
    spans = (match.span() for match in enclosed.finditer(text, start, end))
    kept, opens, closes = [], 0, 0
    for place in places:
        while closes <= place:
            opens, closes = next(spans, (end, end + 1))
        if place <= opens:
            kept.append(place)
    return kept
