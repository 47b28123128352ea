"""The sentence splitter that serves every language, driven by the language's word lists."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from spacy_arsum.analysis.tokens import is_word
from spacy_arsum.errors import ConfigError
from spacy_arsum.lang.data import LanguageData
from spacy_arsum.lang.sentences.clauses import clause_starts
from spacy_arsum.lang.sentences.full_stops import StopRules
from spacy_arsum.lang.sentences.layout import blocks
from spacy_arsum.protocols import Boundary


@dataclass(frozen=True, kw_only=True)
class RuleSplitter:
    """Ends sentences at stops and at line breaks that are not mere wrapping."""

    abbreviations: Sequence[str] = ()
    """Added to the language's own."""
    ordinals: bool = False
    """Whether the language writes ordinal numbers with a full stop."""
    max_words: int | None = None
    """Longer sentences are cut into clauses."""
    also_at: str = ""
    """Further characters that end a sentence when they do not stand between digits."""

    def __post_init__(self) -> None:
        if self.max_words is not None and self.max_words < 4:
            raise ConfigError(f"max_words must be 4 or more, not {self.max_words}")

    def __call__(self, text: str, language: LanguageData) -> list[Boundary]:
        rules = _rules(language, tuple(self.abbreviations), self.ordinals)
        boundaries = []
        for start, end, is_heading, is_item in blocks(text, language):
            starts = [start] if is_heading else self._starts(text, start, end, rules)
            clauses = set() if is_heading else self._clauses(text, [*starts, end], language)
            pieces = pairwise(sorted([*starts, *clauses, end]))
            # Stray punctuation joins the sentence before it, or else the one after.
            worded = [left for left, right in pieces if is_word(text[left:right])]
            if worded:
                boundaries.append(Boundary(start, True, is_heading, is_item))
                boundaries += (Boundary(left, continues=left in clauses) for left in worded[1:])
            elif boundaries:
                # A rule or a row of stars is no part of the sentence before it.
                boundaries.append(Boundary(start))
        return boundaries

    def _starts(self, text: str, start: int, end: int, rules: StopRules) -> list[int]:
        starts = [start, *rules.starts(text, start, end)]
        if self.also_at:
            starts = sorted({*starts, *after_marks(self.also_at, text, start, end)})
        return starts

    def _clauses(self, text: str, edges: list[int], language: LanguageData) -> set[int]:
        found: set[int] = set()
        most = self.max_words
        for start, end in pairwise(edges):
            if most and end - start > 2 * most and len(text[start:end].split(maxsplit=most)) > most:
                found.update(clause_starts(text, start, end, language, most))
        return found


def after_marks(marks: str, text: str, start: int, end: int) -> list[int]:
    """Where the text goes on after each of these characters, unless it stands between digits."""
    pattern = re.compile(rf"[{re.escape(marks)}](?:(?<!\d.)|(?!\d))\s*+(?=\S)", re.DOTALL)
    return [mark.end() for mark in pattern.finditer(text, start, end)]


@lru_cache(maxsize=16)
def _rules(language: LanguageData, added: tuple[str, ...], ordinals: bool) -> StopRules:
    written = (language.plain(one) for one in (*language.abbreviations, *added))
    # Each stop within a dotted abbreviation is judged by the letters just before it.
    pieces = frozenset(piece for one in written for piece in one.split(".") if piece)
    return StopRules(language, pieces, ordinals)
