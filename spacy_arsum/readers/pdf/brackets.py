"""Tells opening brackets from closing ones.

In right-to-left text a bracket is drawn mirrored. Some producers map the glyph to the character it
looks like, and others to the one that was typed, but each is consistent within a font. So brackets
vote by the spaces around them: a positive total keeps the mapping, and a negative one mirrors it.
"""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from spacy_arsum.readers.pdf.bidi import DirectionalRun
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


class SplitLine(NamedTuple):
    """A line's text, split at its brackets."""

    texts: list[str]
    brackets: list[Bracket]


class BracketResolver:
    """Votes are counted over the whole file, so `split` every line before you `join` any."""

    def __init__(self) -> None:
        self._font_votes = Counter[tuple[str, int, bool]]()
        self._file_votes = Counter[bool]()

    def split(self, runs: list[DirectionalRun]) -> SplitLine:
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
        return SplitLine(texts, brackets)

    def _count(self, before: str, bracket: Bracket, after: str) -> None:
        opens = 2 * (after[:1].isalnum() - bool(before[-1:].strip()))
        if bracket.family not in self._font_votes:
            opens += 1  # The first of a family is likely to open, which breaks a tie.
        vote = opens if bracket.text in OPENING else -opens
        self._font_votes[bracket.family] += vote
        if bracket.font > 0:
            self._file_votes[bracket.rtl] += vote

    def join(self, line: SplitLine) -> str:
        pairs = zip(map(self._resolved, line.brackets), line.texts[1:], strict=True)
        return line.texts[0] + "".join(bracket + text for bracket, text in pairs)

    def _resolved(self, bracket: Bracket) -> str:
        has_rtl_votes = True in self._file_votes
        if not bracket.rtl and not has_rtl_votes:
            return bracket.text
        votes = self._font_votes[bracket.family]
        if not votes and bracket.font > 0:
            votes = self._file_votes[bracket.rtl]
        return _MIRROR[bracket.text] if votes < 0 else bracket.text
