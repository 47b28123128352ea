"""Fills an answer's budget with matching sentences, and with those that they need."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol, Self

import numpy as np

from spacy_arsum.errors import ConfigError
from spacy_arsum.protocols import Indices, Mask, Scores
from spacy_arsum.ranking.query import matching
from spacy_arsum.results.limits import Limit
from spacy_arsum.results.selection import joined

DEFAULT_WORDS = 100
MAX_MISFITS = 50
"""After so many sentences that do not fit, the budget counts as full."""

Count = Callable[[str], int]
Span = tuple[int, int]


class Sentences(Protocol):
    """What selection needs to know of the indexed sentences."""

    words: Indices
    leans: Mask
    opener: Indices
    """For each sentence of a list, the sentence that opens the list; otherwise -1."""

    def text(self, index: int) -> str: ...

    def marks(self, index: int, words: Indices) -> list[Span]: ...


@dataclass(frozen=True)
class Budget:
    unit: str
    room: float
    count: Count | None = None

    @classmethod
    def of(cls, limit: Limit | None, sentences: int) -> Self:
        limit = limit or Limit("words", DEFAULT_WORDS)
        if limit.unit == "ratio":
            return cls("sentences", max(int(limit.value * sentences + 1e-9), 1))
        return cls(limit.unit, limit.value)

    @classmethod
    def of_tokens(cls, tokens: int | None, count: Count | None) -> Self:
        if tokens is None or not callable(count):
            raise ConfigError("give tokens together with count, a function from a text to a number")
        if isinstance(tokens, bool) or not isinstance(tokens, int | np.integer) or tokens < 1:
            raise ConfigError(f"tokens must be a whole number of 1 or more, not {tokens!r}")
        return cls("tokens", tokens, count)

    def size(self, text: str, words: int = 0) -> float:
        if self.count:
            if not isinstance(size := self.count(text), int | float | np.integer):
                raise ConfigError(f"count must return a number, not {type(size).__name__}")
            return float(size)
        if self.unit == "words":
            return max(words, len(text.split()))
        return len(text) if self.unit == "chars" else 1


@dataclass
class Passages:
    """One answer as it grows."""

    sentences: Sentences
    budget: Budget

    def __post_init__(self) -> None:
        self.taken: dict[int, Span] = {}
        """The characters kept of each sentence, counted from its start, in the order taken."""
        self._used = 0.0
        self._texts: set[str] = set()

    def fill(self, match: Scores, marked: Indices) -> None:
        misfits = 0
        for index in _candidates(match):
            if index in self.taken or self.sentences.text(index) in self._texts:
                continue
            is_best, items = not self.taken, self._items(index)
            if self._take(index, *(() if is_best else items[:1])):
                self._bring_context(index, items)
                if items and items[0] not in self.taken:
                    return  # Whatever followed the opener would be read as its list.
            elif is_best:
                self._take_part(index, marked)
                return
            elif (misfits := misfits + 1) > MAX_MISFITS:
                return
            if self._used >= self.budget.room:
                return

    def _bring_context(self, index: int, items: Sequence[int]) -> None:
        if (opener := int(self.sentences.opener[index])) >= 0:
            self._take(opener)
        for item in items:
            if not self._take(item):
                break
        if self.sentences.leans[index]:
            self._take(index - 1)

    def _items(self, index: int) -> range:
        end, opener = index + 1, self.sentences.opener
        while end < len(opener) and opener[end] == index:
            end += 1
        return range(index + 1, end)

    def _take(self, *indexes: int) -> bool:
        """Take all of these, if they fit."""
        new = {index: self.sentences.text(index) for index in indexes if index not in self.taken}
        if self.budget.count:  # The tokens of a whole need not be the sum of its parts'.
            kept = sorted({*self.taken, *new})
            used = self.budget.size(joined([*map(self.sentences.text, kept)]))
        else:
            sizes = (self.budget.size(text, self.sentences.words[i]) for i, text in new.items())
            gaps = len(new) - (not self.taken) if self.budget.unit == "chars" else 0
            used = self._used + sum(sizes) + gaps
        if used > self.budget.room:
            return False
        self._used = used
        self._texts.update(new.values())
        self.taken.update({index: (0, len(text)) for index, text in new.items()})
        return True

    def _take_part(self, index: int, marked: Indices) -> None:
        """The run of whole words that fits and holds the most marks, with those at its middle."""
        text, marks = self.sentences.text(index), self.sentences.marks(index, marked)
        starts, ends = zip(*(word.span() for word in re.finditer(r"\S+", text)), strict=True)

        def window(first: int) -> Span:
            def size(last: int) -> float:
                return self.budget.size(text[starts[first] : ends[last]])

            fitting = bisect_right(range(first, len(ends)), self.budget.room, key=size)
            return starts[first], ends[first + fitting - 1] if fitting else starts[first]

        def worth(span: Span) -> tuple[int, int]:
            held = marks[bisect_left(marks, span[:1]) : bisect_left(marks, span[1:])]
            return len(held), min(held[0][0] - span[0], span[1] - held[-1][1]) if held else 0

        windows = []
        for first in range(0, len(starts), 1 + len(starts) // 200):
            windows.append(window(first))
            if windows[-1][1] == len(text):
                break
        if windows := [(start, end) for start, end in windows if end > start]:
            self.taken[index] = max(windows, key=worth)
        elif self.budget.unit == "chars":
            self.taken[index] = 0, int(self.budget.room)


def _candidates(match: Scores) -> Iterator[int]:
    """Best first. Document order breaks ties."""
    found = matching(match).nonzero()[0]
    return map(int, found[(-match[found]).argsort(kind="stable")])
