"""Chooses and orders the sentences of several reports, so that no fact is told twice."""

import heapq
import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from spacy_arsum.protocols import Mask, Scores
from spacy_arsum.results.limits import Limit
from spacy_arsum.results.reports import Report

OPENINGS = 5
"""How many reports' leads are tried as the opening of a summary with a length limit."""
WORD_COST = 0.1
"""A word that is less likely than this to be in an editor's summary lowers its expected F1."""
FLAWED = 0.4
"""What is left of the score of a sentence that leans on an unseen one, or is not clean."""
REPEAT = 0.6
LEAST_SHARED = 3


class _Option(NamedTuple):
    report: int
    terms: frozenset[int]
    specifics: frozenset[int]
    """Its names and numbers."""
    figures: frozenset[int]
    wording: int
    is_negated: bool
    leans: bool
    is_clean: bool


class Telling:
    """Greedy selection by score times the share of a sentence's terms that are new.

    With `one_event`, a report joins the summary only with something that another one mentions.
    """

    def __init__(self, reports: Sequence[Report], scores: Scores, one_event: bool = False) -> None:
        self._reports, self._scores = reports, scores.clip(1e-3).tolist()
        self._options = [o for number, one in enumerate(reports) for o in _options(number, one)]
        self._offered: Mask = np.concatenate([report.is_offered for report in reports])
        holders = Counter(term for one in reports if one_event for term in {*one.terms.tolist()})
        self._is_aside = [
            one_event and all(holders[term] < 2 for term in option.terms)
            for option in self._options
        ]

    def order(self, limit: Limit, sizes: Sequence[int]) -> list[int]:
        """Under a limit of words or characters, the best summary that fits; otherwise all."""
        room = (
            limit.value + (limit.unit == "chars") if limit.unit in ("words", "chars") else math.inf
        )
        offered = self._offered.nonzero()[0].tolist()
        fitting = [i for i in offered if sizes[i] <= room]
        openings = self._openings(fitting or offered)
        if not fitting:
            return openings[:1]
        tried = openings[: OPENINGS if room < math.inf else 1]
        return max((self._after(i, fitting, sizes, room) for i in tried), key=lambda t: t[0])[1]

    def _openings(self, candidates: list[int]) -> list[int]:
        """The reports' leads, best first, or failing those what else stands alone."""
        options = self._options
        ranked = sorted(candidates, key=lambda i: -self._scores[i])
        if self._reports[0].query_matched is not None:
            return ranked[:1]
        places = np.concatenate([report.is_offered.cumsum() for report in self._reports])
        alone = [i for i in ranked if not options[i].leans]
        clean = [i for i in alone if options[i].is_clean]
        leads, early = ([i for i in clean if places[i] <= last] for last in (1, 3))
        # With no clean lead, one cut at a comma beats a later sentence that scores less.
        rival = self._scores[early[0]] if early else math.inf
        flawed = [i for i in alone if places[i] == 1 and self._scores[i] > rival]
        best = leads or flawed or early or clean[:1] or alone[:1] or ranked[:1]
        # A lead that few reports share must not win by leaving room for the one that most do.
        return [i for i in best if self._scores[i] >= 0.8 * self._scores[best[0]]]

    def _after(
        self, opening: int, candidates: list[int], sizes: Sequence[int], room: float
    ) -> tuple[float, list[int]]:
        """The worth and the order of the summary with this opening."""
        options, told = self._options, _Told()
        waiting, enough, worth = set(candidates), room / 2, 0.0

        def gain(i: int) -> float:
            option = options[i]
            is_flawed = not option.is_clean or (option.leans and i - 1 not in told.chosen)
            return float(self._scores[i] * told.novelty(option) * (FLAWED if is_flawed else 1))

        heap = sorted((-gain(i), i) for i in candidates)
        heapq.heappush(heap, (-math.inf, opening))
        while heap:
            promised, i = heapq.heappop(heap)
            if i not in waiting or sizes[i] > room:
                continue
            value = gain(i)
            if i != opening and value < -promised:
                heapq.heappush(heap, (-value, i))
                continue
            waiting.remove(i)
            if room < enough and (value < WORD_COST or not options[i].is_clean):
                continue  # Spare room is not filled with a scrap.
            is_aside = self._is_aside[i] and options[i].report != options[opening].report
            if is_aside or told.has(options[i]):
                continue
            told.add(i, options[i])
            room, worth = room - sizes[i], worth + (value - WORD_COST) * sizes[i]
            if i + 1 in waiting and options[i + 1].leans:
                heapq.heappush(heap, (-gain(i + 1), i + 1))
        return worth, list(told.chosen)


class _Told:
    """The chosen sentences. Each term keeps only its latest holder, so that the cost is linear."""

    def __init__(self) -> None:
        self.chosen: dict[int, _Option] = {}
        self._holders: dict[int, int] = {}
        self._wordings: set[int] = set()

    def add(self, index: int, option: _Option) -> None:
        self.chosen[index] = option
        self._wordings.add(option.wording)
        self._holders.update(dict.fromkeys(option.terms, index))

    def novelty(self, option: _Option) -> float:
        return 1 - sum(map(self._holders.__contains__, option.terms)) / (len(option.terms) or 1)

    def has(self, option: _Option) -> bool:
        others = {self._holders[term] for term in option.terms if term in self._holders}
        is_copy = option.wording in self._wordings
        return is_copy or any(_repeats(option, self.chosen[other]) for other in others)


def _repeats(new: _Option, old: _Option) -> bool:
    shared, added = new.terms & old.terms, new.terms - old.terms
    if len(shared) < LEAST_SHARED or new.is_negated != old.is_negated:
        return False
    if 2 * len(added & new.specifics) >= max(len(added), 1):
        return False  # Much the same words, about another name or number.
    # Two reports that give the same figures tell the same fact, whatever their other words.
    figures = len(new.figures & old.figures)
    if new.report != old.report and 2 * figures >= max(len(new.figures), 1):
        return True
    return len(shared) >= REPEAT * len(new.terms) or (
        new.report != old.report and len(shared) >= REPEAT * len(old.terms)
    )


def _options(number: int, report: Report) -> list[_Option]:
    specifics = report.terms * (report.is_name | (report.figures > 0))
    columns = (
        *map(report.by_sentence, (report.terms, specifics, report.figures)),
        report.fingerprints.tolist(),
        report.is_negated.tolist(),
        report.leans.tolist(),
        report.is_clean.tolist(),
    )
    return [_Option(number, *row) for row in zip(*columns, strict=True)]
