"""Text that recurs across unrelated articles."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array
from sklearn.utils.extmath import row_norms

from spacy_arsum.analysis.segments import MIX, Segments
from spacy_arsum.protocols import Indices, Mask
from spacy_arsum.results.reports import Report
from spacy_arsum.stories.vectors import MOST_TERMS, vectors_of

UNRELATED = 0.06
LEAST_OWN_TERMS = 5
LEAST_HABIT = 4
HABIT_RATIO = 8
OPENING_WORDS = 3
LEAST_FORMULA = 3
ARTICLES_PER_FORMULA = 600


def outlet(report: Report) -> str | None:
    return field(report, "source")


def field(report: Report, name: str) -> str | None:
    """A column's text, whatever the case of its name."""
    cells = (cell for key, cell in report.document.fields.items() if str(key).lower() == name)
    return next((str(cell).strip() or None for cell in cells if isinstance(cell, str | int)), None)


def without_boilerplate(reports: Sequence[Report]) -> list[Report]:
    """Drops a repeated sentence if the articles that hold it are otherwise unalike."""
    sentences = Segments(np.cumsum([0, *map(len, reports)]))
    wordings = np.concatenate([report.fingerprints for report in reports])
    kinds = np.unique(wordings, return_inverse=True)[1]
    holders = csr_array((np.ones(len(kinds)), (kinds, sentences.of))).sign()
    is_repeated = np.diff(holders.indptr) > 1
    own = vectors_of(reports, [~is_repeated[kinds[span]] for span in sentences.slices])
    # A copy has next to nothing of its own, and says nothing either way.
    holders = csr_array(holders[is_repeated].multiply(np.diff(own.indptr) >= LEAST_OWN_TERMS))
    counts = np.asarray(holders @ np.ones(len(reports)))
    lengths = row_norms(holders @ own, squared=True)
    # The squared length of a sum of n unit vectors is n, plus the cosines of all their pairs.
    is_boilerplate = np.zeros_like(is_repeated)
    is_boilerplate[is_repeated] = (counts > 1) & (
        lengths - counts < UNRELATED * counts * (counts - 1)
    )
    return [
        report.without(is_boilerplate[kinds[span]])
        for report, span in zip(reports, sentences.slices, strict=True)
    ]


def formulas(reports: Sequence[Report], stories: Indices) -> list[Mask]:
    """For each term, whether it is in a run of three that several stories have.

    Such runs are titles of office, names of bodies and set phrases: they tell who, not what.
    """
    heads = [report.terms[:MOST_TERMS] for report in reports]
    runs = [(terms[:-2] * MIX + terms[1:-1]) * MIX + terms[2:] for terms in heads]
    owners = Segments(np.cumsum([0, *map(len, runs)]))
    kinds = np.unique(np.concatenate(runs), return_inverse=True)[1]
    shape = len(kinds), len(reports)
    holders = csr_array((np.ones(len(kinds), dtype=bool), (kinds, stories[owners.of])), shape=shape)
    least = max(LEAST_FORMULA, len(reports) // ARTICLES_PER_FORMULA)
    is_common = np.diff(holders.indptr)[kinds] >= least
    masks = [np.zeros(len(report.terms), dtype=bool) for report in reports]
    for mask, span in zip(masks, owners.slices, strict=True):
        mask[is_common[span].nonzero()[0][:, None] + np.arange(3)] = True
    return masks


def without_habits(reports: Sequence[Report], stories: Sequence[int]) -> list[Report]:
    """Drops the keyphrases that are an outlet's habit, such as its name, and marks the sentences
    that open with one, such as a byline or the label of a button.
    """
    outlets, openings = list(map(outlet, reports)), list(map(_openings, reports))
    tags = _habits([[tag.lemmas for tag in r.tags] for r in reports], outlets, stories)
    # A sentence may well open as many of the outlet's others do, so this takes more evidence.
    labels = _habits(openings, outlets, stories, least=3 * LEAST_HABIT)
    return [
        replace(
            report,
            tags=[tag for tag in report.tags if (name, tag.lemmas) not in tags],
            is_clean=report.is_clean & [(name, opening) not in labels for opening in own],
        )
        for report, name, own in zip(reports, outlets, openings, strict=True)
    ]


def _habits(
    phrases: Sequence[Sequence[Hashable]],
    outlets: Sequence[str | None],
    stories: Sequence[int],
    least: int = LEAST_HABIT,
) -> set[tuple[str | None, Hashable]]:
    """The phrases that an outlet has in many stories, at many times the rate of the others."""
    held: dict[tuple[str | None, int], set[Hashable]] = defaultdict(set)
    for own, name, story in zip(phrases, outlets, stories, strict=True):
        held[name, story].update(own)
    uses = Counter((name, phrase) for (name, _), own in held.items() for phrase in own)
    totals = Counter(phrase for _, phrase in uses.elements())
    sizes = Counter(name for name, _ in held)

    def is_habit(name: str | None, phrase: Hashable, count: int) -> bool:
        others = len(held) - sizes[name]
        return count * others > HABIT_RATIO * (totals[phrase] - count) * sizes[name]

    return {use for use, count in uses.items() if count >= least and is_habit(*use, count)}


def _openings(report: Report) -> list[int]:
    """A key of each sentence's first words."""
    firsts = report.lengths.cumsum() - report.lengths
    words = report.wording.take(firsts[:, None] + np.arange(OPENING_WORDS), mode="clip")
    return list(words.sum(axis=1).tolist())
