"""One summary of several documents."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from spacy_arsum.errors import InputError
from spacy_arsum.results.agreement import WEIGHTS, features
from spacy_arsum.results.limits import Limit
from spacy_arsum.results.reports import Report
from spacy_arsum.results.result import UNMATCHED_QUERY, Result, ScoredPhrase, Sentence
from spacy_arsum.results.selection import Candidate, joined, select, size_of
from spacy_arsum.results.telling import Telling

QUERY_MATCH = 100.0


def join(
    reports: Sequence[Report],
    limit: Limit | None = None,
    explain: bool = False,
    weights: Mapping[str, float] = WEIGHTS,
    one_event: bool = False,
) -> Result:
    """What the reports lead with, then their best sentences that say something new."""
    if not reports:
        raise InputError("there are no documents to summarize")
    places = [(report, i) for report in reports for i in range(len(report))]
    texts = [text for report in reports for text in report.texts]
    parts = {name: weights[name] * values for name, values in features(reports).items()}
    if reports[0].query_matched is not None:
        parts["query"] = QUERY_MATCH * np.concatenate([one.query_bonus for one in reports])
    scores = np.sum(list(parts.values()), axis=0)
    limit = limit or reports[0].limit
    words = np.concatenate([report.lengths for report in reports]).tolist()
    if len(reports) == 1:
        order = [i for i in reports[0].ranks.argsort().tolist() if reports[0].is_offered[i]]
    else:
        sizes = [size_of(Candidate(*one, 0), limit) for one in zip(texts, words, strict=True)]
        order = Telling(reports, scores, one_event).order(limit, sizes)
    candidates = [Candidate(texts[i], words[i], scores[i]) for i in order]
    taken = select(candidates, limit)
    chosen = {order[place]: text for place, text in taken.items()}
    rest = sorted(set(range(len(texts))).difference(order), key=lambda i: (-scores[i], i))
    ranks = {index: rank for rank, index in enumerate([*order, *rest], 1)}

    def listed(index: int) -> Sentence:
        report, place = places[index]
        text, start = chosen.get(index, texts[index]), int(report.offsets[place, 0])
        sentence = Sentence(
            text=text,
            start=start,
            end=start + len(text),
            score=float(scores[index]),
            rank=ranks[index],
            selected=index in chosen,
            truncated=text != texts[index] or None,
            source=report.document.id,
            page=bisect_right(report.document.pages, start) or None,
            section=[*report.sections[place]] or None,
        )
        if not (explain and report.explained):
            return sentence
        own = report.explained[place]
        added = {name: float(values[index]) for name, values in parts.items()}
        return replace(sentence, features=own.features, marks=own.marks, contributions=added)

    told = sorted(chosen)
    if len(reports) > 1 and chosen:
        # The opening, then the rest of its report, then the other reports.
        opening = next(iter(chosen))
        told.sort(key=lambda i: (i != opening, places[i][0] is not places[opening][0]))
    unmatched = all(report.query_matched is False for report in reports)
    return Result(
        title=None,
        summary=joined([chosen[index] for index in told]),
        sentences=list(map(listed, range(len(texts)) if explain else told)),
        keyphrases=_keyphrases(reports),
        warning=UNMATCHED_QUERY if unmatched else None,
    )


def _keyphrases(reports: Sequence[Report]) -> list[ScoredPhrase]:
    """Phrases by the mean of 1 / sqrt(rank) in the documents, as scores may not compare."""
    texts: dict[tuple[int, ...], str] = {}
    totals: dict[tuple[int, ...], float] = {}
    for report in reports:
        for rank, tag in enumerate(report.tags, 1):
            texts.setdefault(tag.lemmas, tag.text)
            totals[tag.lemmas] = totals.get(tag.lemmas, 0) + rank**-0.5 / len(reports)
    most = max(len(report.tags) for report in reports)
    best: list[tuple[int, ...]] = []
    for key in sorted(totals, key=lambda key: -totals[key]):
        # One report's short form of a name is not listed beside another's long one.
        if len(reports) == 1 or not any({*key} <= {*one} or {*one} <= {*key} for one in best):
            best.append(key)
        if len(best) == most:
            break
    return [ScoredPhrase(texts[key], totals[key]) for key in best]
