"""The tokens of a text, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from spacy_arsum.analysis.segments import MIX, Segments
from spacy_arsum.analysis.token_rules import SPACE, code_points, kinds_of, runs_of
from spacy_arsum.analysis.word_types import Types, TypeTable
from spacy_arsum.protocols import Indices, Keys


def join_texts(texts: Sequence[str]) -> tuple[str, Segments]:
    """Texts as one, with a line break between them, and the characters of each."""
    return "\n".join(texts), Segments([0, *accumulate(len(text) + 1 for text in texts)])


@dataclass(frozen=True, eq=False)
class Tokens:
    """The tokens of a text, and the characters at which each starts and ends."""

    text: str
    types: Types
    starts: Indices
    ends: Indices
    readings: dict[object, Any] = field(default_factory=dict)
    """What each lexicon made of them."""

    @classmethod
    def of(cls, text: str, table: TypeTable) -> Self:
        """Our own tokens. Only those that the table does not know by their hash become strings."""
        codes = code_points(text)
        kinds = kinds_of(text, codes)
        runs = runs_of(kinds)
        kept = (kinds.take(runs.firsts) != SPACE).nonzero()[0]
        starts, ends = runs.firsts.take(kept), runs.edges[1:].take(kept)
        keys = _hashes(codes, runs).take(kept)
        numbers = table.by_hash.get(keys)
        if len(new := (numbers < 0).nonzero()[0]):
            numbers[new] = found = cls.at(text, starts[new], ends[new], table).types.numbers
            table.by_hash.add(keys[new], found)
        return cls(text, Types(table, numbers), starts, ends)

    @classmethod
    def at(cls, text: str, starts: Indices, ends: Indices, table: TypeTable) -> Self:
        strings = [text[a:b] for a, b in zip(starts.tolist(), ends.tolist(), strict=True)]
        return cls(text, table.number(strings), starts, ends)

    def within(self, places: Indices) -> Indices:
        """Those of the characters that lie inside a token, after its start."""
        return places[self.starts.searchsorted(places) > self.ends.searchsorted(places, "right")]

    def cut_at(self, places: Indices) -> "Tokens":
        """The tokens, of which none runs across one of these rising places."""
        if not len(places := self.within(places)):
            return self
        starts, ends = (np.sort(np.append(edges, places)) for edges in (self.starts, self.ends))
        numbers = self.types.numbers[self.starts.searchsorted(starts, "right") - 1]
        pieces = (starts.searchsorted(places)[:, None] - (1, 0)).ravel()
        table = self.types.table
        numbers[pieces] = Tokens.at(self.text, starts[pieces], ends[pieces], table).types.numbers
        return Tokens(self.text, Types(table, numbers), starts, ends)


def _hashes(codes: NDArray[np.uint32], runs: Segments) -> Keys:
    """Zobrist hashing: for each run, the sum of a 64-bit hash of each character and its place."""
    mixed = (runs.places << 21 | codes).view(np.uint64)
    for _ in range(2):
        mixed *= MIX
        mixed ^= mixed >> 29
    return np.add.reduceat(mixed, runs.firsts)
