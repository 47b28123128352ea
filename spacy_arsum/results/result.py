"""Plain results, which outlive their Doc, and the record that every interface writes."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

from spacy.language import Language
from spacy.tokens import Doc

from spacy_arsum.analysis import state
from spacy_arsum.documents import MAX_CHARACTERS, Document, Id
from spacy_arsum.errors import InputError
from spacy_arsum.results.limits import Limit
from spacy_arsum.results.summary import Summary, sentence_values

UNMATCHED_QUERY = "no sentence matches the query, so this is the general summary"


@dataclass(frozen=True, kw_only=True)
class Sentence:
    """A sentence, with its character offsets in the input text."""

    text: str
    start: int
    end: int
    score: float
    rank: int
    selected: bool
    truncated: bool | None = None
    source: Id | None = None
    """In a summary of several documents, the id of the one that it comes from."""
    features: dict[str, float] | None = None
    contributions: dict[str, float] | None = None
    marks: list[tuple[int, int]] | None = None
    """Where keyphrases start and end in the input text, within this sentence."""


@dataclass(frozen=True)
class ScoredPhrase:
    text: str
    score: float


@dataclass(frozen=True, kw_only=True)
class Result:
    """A summary with its sentences, in document order, and keyphrases, best first."""

    title: str | None
    summary: str
    sentences: list[Sentence]
    keyphrases: list[ScoredPhrase]
    warning: str | None = None

    @classmethod
    def of(cls, doc: Doc, *, limit: Limit | None = None, explain: bool = False) -> Self:
        """With `explain`, every sentence is listed, with its features."""
        ranking = state.required(doc, "arsum_ranker", "a summary")
        return cls.from_summary(Summary(doc, ranking, limit), explain=explain)

    @classmethod
    def from_summary(cls, summary: Summary, *, explain: bool = False) -> Self:
        doc = summary.doc
        phrases = state.latest(doc, "arsum_keyphrases") or {"texts": (), "scores": ()}
        return cls(
            title=state.given(doc, "title"),
            summary=summary.text,
            sentences=_explained(summary) if explain else _sentences(summary, summary.chosen),
            keyphrases=list(map(ScoredPhrase, phrases["texts"], phrases["scores"])),
            warning=UNMATCHED_QUERY if summary.query_matched is False else None,
        )

    @property
    def text(self) -> str:
        return self.summary

    def record(self, document_id: Id | None = None) -> dict[str, Any]:
        """The result as JSON values."""
        return {
            "id": document_id,
            "title": self.title,
            "summary": self.summary,
            "sentences": [
                {key: value for key, value in vars(sentence).items() if value is not None}
                for sentence in self.sentences
            ],
            "keyphrases": [dict(vars(phrase)) for phrase in self.keyphrases],
            **({"warning": self.warning} if self.warning else {}),
        }

    def __str__(self) -> str:
        return self.summary

    def _repr_html_(self) -> str:
        from spacy_arsum.results.view import fragment

        return fragment(self)


def _sentences(summary: Summary, indexes: Iterable[int]) -> list[Sentence]:
    ranking, chosen = summary.ranking, summary.chosen
    starts = ranking["offsets"][:, 0].tolist()
    scores, ranks = ranking["scores"].tolist(), ranking["ranks"].tolist()
    return [
        Sentence(
            text=(text := chosen.get(i, summary.texts[i])),
            start=starts[i],
            end=starts[i] + len(text),
            score=scores[i],
            rank=ranks[i],
            selected=i in chosen,
            truncated=text != summary.texts[i] or None,
        )
        for i in indexes
    ]


def _explained(summary: Summary) -> list[Sentence]:
    ranking = summary.ranking
    features = state.entries(summary.doc, "arsum_features")[ranking["features"]]
    phrases = state.latest(summary.doc, "arsum_keyphrases") or {"spans": ()}
    marks = sorted((start, end) for spans in phrases["spans"] for start, end in spans.tolist())
    return [
        replace(
            sentence,
            features=sentence_values(features, "features", i),
            contributions=sentence_values(ranking, "contributions", i) or None,
            marks=marks[
                bisect_left(marks, (sentence.start,)) : bisect_left(marks, (sentence.end,))
            ],
        )
        for i, sentence in enumerate(_sentences(summary, range(len(summary.texts))))
    ]


def analyse(nlp: Language, document: Document, query: str | None = None) -> Doc:
    """Run a pipeline over a document and its optional inputs."""
    text = document.text
    if not isinstance(text, str):
        raise InputError(f"the text must be a string, not {type(text).__name__}")
    if len(text) > (most := min(MAX_CHARACTERS, nlp.max_length)):
        raise InputError(f"the text has {len(text):,} characters; the limit is {most:,}")
    doc = nlp.make_doc(text)
    state.give(doc, title=document.title, query=query, concepts=list(document.concepts))
    return nlp(doc)
