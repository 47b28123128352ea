"""Tells opening brackets from closing ones.

In right-to-left text a bracket is drawn mirrored. Some producers name the glyph by its shape and
others by its meaning, but each is consistent within a font. The spaces around brackets tell which.
"""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from spacy_arsum.readers.pdf.bidi import Directed
from spacy_arsum.readers.pdf.letters import BRACKET, CLOSING, OPENING

_MIRROR = dict(zip(OPENING + CLOSING, CLOSING + OPENING, strict=True))
_SIGNS = "<>≤≥"


class Bracket(NamedTuple):
    text: str
    font: int
    rtl: bool

    @property
    def family(self) -> tuple[str, int, bool]:
        return min(self.text, _MIRROR[self.text]), self.font, self.rtl


class Draft(NamedTuple):
    """A line's text, cut at the brackets that may yet change."""

    texts: list[str]
    brackets: list[Bracket]


class Brackets:
    """Counts the evidence in a whole file, so draft every line before settling any."""

    def __init__(self) -> None:
        self._as_named = Counter[tuple[str, int, bool]]()
        self._all_as_named = Counter[bool]()

    def draft(self, runs: list[Directed]) -> Draft:
        texts, brackets = [""], []
        for glyphs, rtl in runs:
            start = 0
            for index in [i for i, glyph in enumerate(glyphs) if glyph.kind == BRACKET]:
                texts[-1] += "".join([glyph.text for glyph in glyphs[start:index]])
                texts.append("")
                brackets.append(Bracket(glyphs[index].text, glyphs[index].font, rtl))
                start = index + 1
            texts[-1] += "".join([glyph.text for glyph in glyphs[start:]])
        for bracket, (before, after) in zip(brackets, pairwise(texts), strict=True):
            if bracket.text not in _SIGNS:
                self._count(before, bracket, after)
        return Draft(texts, brackets)

    def _count(self, before: str, bracket: Bracket, after: str) -> None:
        opens = 2 * (after[:1].isalnum() - bool(before[-1:].strip()))
        if bracket.family not in self._as_named:
            opens += 1  # The first of its kind, which decides if all have spaces on both sides.
        vote = opens if bracket.text in OPENING else -opens
        self._as_named[bracket.family] += vote
        if bracket.font > 0:
            self._all_as_named[bracket.rtl] += vote

    def settle(self, draft: Draft) -> str:
        pairs = zip(map(self._meant, draft.brackets), draft.texts[1:], strict=True)
        return draft.texts[0] + "".join(bracket + text for bracket, text in pairs)

    def _meant(self, bracket: Bracket) -> str:
        if not bracket.rtl and True not in self._all_as_named:
            return bracket.text
        votes = self._as_named[bracket.family]
        if not votes and bracket.font > 0:
            votes = self._all_as_named[bracket.rtl]
        return _MIRROR[bracket.text] if votes < 0 else bracket.text
