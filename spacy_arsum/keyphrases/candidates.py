"""Runs of words that could be keyphrases, grouped by their form."""

from typing import NamedTuple

import numpy as np

from spacy_arsum.analysis.segments import MIX, Segments, run_starts
from spacy_arsum.protocols import Indices, Keys, Mask, Phrase


class Candidates(NamedTuple):
    """Groups of equal word runs within a document, in the order in which they are first seen.

    `starts[edges[i]:edges[i + 1]]` are the places of group i.
    """

    starts: Indices
    edges: Indices
    lengths: Indices
    counts: Indices
    firsts: Indices

    def words_in(self, words: Mask) -> Indices:
        """How many of each group's words are among these, where it is first seen."""
        totals, firsts = words.cumsum(), self.firsts
        found: Indices = totals[firsts + (self.lengths - 1)] - totals[firsts] + words[firsts]
        return found

    def phrase(self, group: int, score: float) -> Phrase:
        places = self.starts[self.edges.item(group) : self.edges.item(group + 1)]
        return Phrase(score, self.lengths.item(group), places)


def candidates(
    keys: Keys,
    *,
    opens: Mask,
    continues: Mask,
    closes: Mask,
    max_length: int,
    documents: Segments | None = None,
) -> Candidates:
    """Every run whose first word `opens`, whose others `continues`, and whose last `closes`."""
    size = len(keys)
    # A row for each length, and a column for each word at which a run may end.
    hashes = np.zeros((max_length, size), dtype=np.uint64)
    runs = np.zeros((max_length, size), dtype=bool)
    hashes[0], runs[0] = documents.local(keys) if documents else keys, opens
    for row in range(1, max_length):
        hashes[row, 1:] = hashes[row - 1, :-1] * MIX + keys[1:]
        runs[row, 1:] = runs[row - 1, :-1] & continues[1:]
    cells = (runs & closes).ravel().nonzero()[0]
    cells = cells[hashes.take(cells).argsort()]
    groups = Segments(run_starts(hashes.take(cells)).nonzero()[0])
    rows = cells // size
    # One number for a run's start and length; then one for its group's first run and itself.
    places = (cells - rows * (size + 1)) * max_length + rows
    places += groups.spread(np.minimum.reduceat(places, groups.firsts)) << 32
    places.sort()
    edges = run_starts(places >> 32).nonzero()[0]
    places &= 2**32 - 1
    starts, heads = places // max_length, edges[:-1]
    return Candidates(
        starts, edges, places[heads] % max_length + 1, edges[1:] - heads, starts[heads]
    )
