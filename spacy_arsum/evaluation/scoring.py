"""Every metric for one document."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from spacy_arsum.evaluation import retrieval
from spacy_arsum.evaluation.overlap import Match, Overlap, keyphrase_match
from spacy_arsum.evaluation.predictions import Ranking
from spacy_arsum.evaluation.words import Text, words
from spacy_arsum.protocols import Scores
from spacy_arsum.training import LabelledDocument

REFERENCES = ("majority", "summaries", "keyphrases")


class Scored(NamedTuple):
    metrics: Mapping[str, float]
    curve: Scores | None = None


def references_of(document: LabelledDocument, kind: str) -> Sequence[str]:
    found: Sequence[str] | None = getattr(document, kind)
    return [found] if isinstance(found, str) else found or ()


def score_keyphrases(found: Sequence[str], document: LabelledDocument, language: str) -> Scored:
    return Scored(_named(keyphrase=keyphrase_match(found, document.keyphrases, language)))


def score_ranking(ranking: Ranking, document: LabelledDocument, kind: str, language: str) -> Scored:
    """The mean over the document's references of this kind."""
    sentences = [_words(sentence, language) for sentence in ranking.sentences]
    rows, curves = [], []
    for text, wanted in zip(references_of(document, kind), ranking.wanted[kind], strict=True):
        reference = _words(text, language)
        if ranking.chosen is None:
            chosen = {i: sentences[i] for i in nearest_length(sentences, ranking.order, reference)}
        else:
            chosen = {i: _words(kept, language) for i, kept in ranking.chosen}
        summary = tuple(chain.from_iterable(chosen[i] for i in sorted(chosen)))
        hits = wanted[list(ranking.order)]
        found = Match.of(int(wanted[list(chosen)].sum()), len(chosen), int(wanted.sum()))
        rows.append(
            {
                **_overlap(summary, reference),
                **_named(sentence=found),
                "average_precision": retrieval.average_precision(hits),
                "average_precision_cut": retrieval.average_precision(hits, len(chosen)),
                "break_even": retrieval.break_even(hits),
                "words": len(summary),
            }
        )
        curves.append(retrieval.interpolated_precision(hits))
    means = {metric: sum(row[metric] for row in rows) / len(rows) for metric in rows[0]}
    return Scored(means, np.mean(curves, axis=0))


def nearest_length(sentences: Sequence[Text], order: Sequence[int], reference: Text) -> list[int]:
    """The best sentence, then the next ones until one would take the length further off."""
    lengths = np.array([len(sentences[i]) for i in order])
    halfway = lengths.cumsum() - lengths / 2
    return list(order[: max(int(halfway.searchsorted(len(reference), side="right")), 1)])


_words = lru_cache(maxsize=8192)(words)


@lru_cache(maxsize=4096)  # The systems of a grid often choose the same sentences.
def _overlap(summary: Text, reference: Text) -> dict[str, float]:
    overlap = Overlap(summary, reference)
    return {**_named(**overlap.rouge()), "bleu": overlap.bleu()}


def _named(**matches: Match) -> dict[str, float]:
    return {
        f"{name}_{part}": value
        for name, match in matches.items()
        for part, value in match._asdict().items()
    }
