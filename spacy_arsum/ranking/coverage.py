"""The default selector: each next sentence is the best one that says something new."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import ClassVar

import numpy as np

from spacy_arsum import Article, Indices, Scores
from spacy_arsum.ranking.readability import dependence, faults, is_stub

LEAST_SHARED = 3
RECENT_HOLDERS = 20
"""A sentence is compared with this many chosen holders of each of its terms, to stay linear."""


@dataclass(frozen=True, kw_only=True)
class Coverage:
    """Takes sentences by score, less what they repeat or would leave unexplained.

    Captions, list stubs and page leftovers are left out while most of the text is prose.
    """

    redundancy: float = 0.3
    """Taken from a score, times the squared share of its terms that the summary has already."""
    duplicate: float = 0.85
    """A sentence goes last if a chosen one holds this share of its terms."""
    dependence: float = 0.6
    """Taken from the score of a sentence that leans on the one before, until that is chosen."""
    batched: ClassVar[bool] = True

    def __call__(self, article: Article, scores: Scores, candidates: Indices) -> Indices:
        documents, terms = article.by_document, article.terms()
        owners, lengths = documents.of[candidates], article.lengths[candidates]
        stubs = is_stub(article)[candidates]
        is_mostly_prose = 2 * np.bincount(owners, lengths * stubs) < np.bincount(owners, lengths)
        kept = ~(stubs & is_mostly_prose[owners])
        edges = owners[kept].searchsorted(np.arange(len(documents) + 1)).tolist()
        offered, values = candidates[kept].tolist(), (scores - faults(article)).round(10).tolist()
        held, leaning = terms.by_sentence(terms.columns), dependence(article).tolist()
        # Sentences with the same terms may yet say opposite things, so no repeat is dropped.
        orders = (self.order(offered[a:b], values, held, leaning) for a, b in pairwise(edges))
        return np.fromiter(chain.from_iterable(chain(*orders)), np.intp)

    def order(
        self,
        candidates: Sequence[int],
        scores: Sequence[float],
        terms: Sequence[Sequence[int]],
        leaning: Sequence[float],
        differ: Callable[[int, int], bool] = lambda index, chosen: False,
    ) -> tuple[list[int], list[int]]:
        """The greedy order, and the repeats. A value is worked out again only at the top.

        `differ` may deny that a sentence repeats a chosen one with the same terms.
        """
        covered: set[int] = set()
        waiting, taken, repeats = set(candidates), dict[int, None](), []
        chosen = _Chosen(terms, self.duplicate)

        def entry(index: int) -> tuple[float, int, float]:
            own = terms[index]
            share = len(covered.intersection(own)) / len(own) if own and covered else 0
            cost = 0 if index - 1 in taken else self.dependence * leaning[index]
            return cost + self.redundancy * share * share - scores[index], index, share

        heap = sorted(map(entry, candidates))
        while heap:
            index = heapq.heappop(heap)[1]
            if index not in waiting:
                continue
            current = entry(index)
            if heap and current > heap[0]:
                heapq.heappush(heap, current)
                continue
            waiting.remove(index)
            if current[2] >= self.duplicate and not all(
                differ(index, other) for other in chosen.holders(index)
            ):
                repeats.append(index)
                continue
            taken[index] = None
            chosen.unindexed.append(index)
            covered.update(terms[index])
            if index + 1 in waiting and leaning[index + 1]:
                heapq.heappush(heap, entry(index + 1))
        return list(taken), repeats


class _Chosen:
    """The chosen sentences by their terms. Most short articles never need to ask it."""

    def __init__(self, terms: Sequence[Sequence[int]], share: float) -> None:
        self._terms, self._share = terms, share
        self._holders: dict[int, list[int]] = defaultdict(list)
        self.unindexed: list[int] = []

    def holders(self, index: int) -> list[int]:
        """The chosen sentences that have most of this one's terms."""
        for chosen in self.unindexed:
            for term in self._terms[chosen]:
                self._holders[term].append(chosen)
        self.unindexed.clear()
        own = self._terms[index]
        shared = Counter(chain(*(self._holders[term][-RECENT_HOLDERS:] for term in own)))
        least = max(self._share * len(own), LEAST_SHARED)
        return [other for other, count in shared.items() if count >= least]
