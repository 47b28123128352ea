"""Fills a summary up to its limit. Every method and interface selects here."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from spacy_arsum.analysis.caching import cached
from spacy_arsum.analysis.state import Entry
from spacy_arsum.analysis.tokens import cut, is_word
from spacy_arsum.results.limits import Limit

LEAST_FILLING_WORDS = 3


class Candidate(NamedTuple):
    """A sentence that a summary may take."""

    text: str
    words: int
    score: float


class Extract:
    """The sentences that a ranking and a limit choose from a text, in document order."""

    def __init__(self, text: str, ranking: Entry, limit: Limit | None = None) -> None:
        self._source, self.ranking = text, ranking
        self._limit = limit or Limit(ranking["unit"], ranking["length"])

    @property
    def text(self) -> str:
        """The sentences, verbatim."""
        return joined(list(self.chosen.values()))

    @property
    def truncated(self) -> bool:
        """Whether no sentence fitted the limit, so that the best one was cut."""
        return any(text != self.texts[index] for index, text in self.chosen.items())

    @property
    def query_matched(self) -> bool | None:
        """Whether any sentence matches the query; `None` without a query."""
        matched: bool | None = self.ranking["query_matched"]
        return matched

    @cached
    def texts(self) -> list[str]:
        """The text of every sentence of the document."""
        return [self._source[start:end] for start, end in self.ranking["offsets"].tolist()]

    @cached
    def chosen(self) -> dict[int, str]:
        """The index of each chosen sentence, with the text that is kept of it."""
        ranking, texts = self.ranking, self.texts
        order = ranking["ranks"].argsort()[: ranking["selectable"]].tolist()
        words, scores = ranking["words"].tolist(), ranking["scores"].tolist()
        taken = select([Candidate(texts[i], words[i], scores[i]) for i in order], self._limit)
        return dict(sorted((order[place], text) for place, text in taken.items()))

    def __len__(self) -> int:
        return len(self.chosen)

    def __str__(self) -> str:
        return self.text


def select(candidates: Sequence[Candidate], limit: Limit) -> dict[int, str]:
    """The places of the candidates to take, best first, each with the text that is kept of it.

    Limits are hard, but never leave a summary empty: when no sentence fits, the best one is cut.
    """
    if not candidates:
        return {}
    if limit.unit in ("words", "chars"):
        places = _fitting(candidates, limit)
        if not places:
            return {0: _truncated(candidates[0].text, limit)}
    elif limit.unit == "threshold":
        places = [i for i, one in enumerate(candidates) if one.score >= limit.value] or [0]
    else:
        # The margin keeps 0.29 × 100 from coming out as 28.
        count = limit.value * len(candidates) + 1e-9 if limit.unit == "ratio" else limit.value
        places = list(range(min(max(math.floor(count), 1), len(candidates))))
    return {place: candidates[place].text for place in places}


def size_of(candidate: Candidate, limit: Limit) -> int:
    """What a sentence takes of a limit in words or characters."""
    if limit.unit == "chars":
        return len(candidate.text) + 1
    return max(candidate.words, len(candidate.text.split()))


def _fitting(candidates: Sequence[Candidate], limit: Limit) -> list[int]:
    # One character parts each sentence from the next.
    room = limit.value + (limit.unit == "chars")
    places: list[int] = []
    for place, candidate in enumerate(candidates):
        size = size_of(candidate, limit)
        # A scrap far down the ranking would be taken only because nothing else fits.
        is_padding = 0 < len(places) < place and candidate.words < LEAST_FILLING_WORDS
        if size <= room and not is_padding:
            places.append(place)
            room -= size
    return places


def _truncated(text: str, limit: Limit) -> str:
    """The longest opening that ends with a word and fits; failing that, part of the first word."""
    end = at = words = chunks = 0
    for token, space in zip(*cut(text), strict=True):
        chunks += not token.isspace() and (at == 0 or text[at - 1].isspace())
        words += is_word(token)
        at += len(token)
        if (at if limit.unit == "chars" else max(words, chunks)) > limit.value:
            break
        if is_word(token):
            end = at
        at += len(space)
    return text[:end] or (text[: int(limit.value)] if limit.unit == "chars" else text).split()[0]


_CLOSED = re.compile(r"[^\w\s][\u200b-\u200f]*$")


def joined(sentences: Sequence[str]) -> str:
    """Sentences as one text. One that has no closing punctuation gets a line to itself."""
    closed = (text + (" " if _CLOSED.search(text[-3:]) else "\n") for text in sentences)
    return "".join(closed)[:-1]
