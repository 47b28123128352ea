"""Summaries and keyphrases, as views of what the stages stored on a Doc."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from spacy.tokens import Doc, Span

from spacy_arsum.analysis import state
from spacy_arsum.analysis.tokens import text_of
from spacy_arsum.protocols import Indices
from spacy_arsum.results.limits import Limit
from spacy_arsum.results.selection import Candidate, joined, select


def _span(doc: Doc, start: int, end: int) -> Span:
    span = doc.char_span(start, end, alignment_mode="expand")
    assert span is not None
    return span


class Summary:
    """The chosen sentences of a Doc, in document order."""

    def __init__(self, doc: Doc, ranking: state.Entry, limit: Limit | None = None) -> None:
        self.doc = doc
        self.ranking = ranking
        self._limit = limit or Limit(ranking["unit"], ranking["length"])

    def limit(
        self,
        *,
        sentences: int | None = None,
        words: int | None = None,
        chars: int | None = None,
        ratio: float | None = None,
        threshold: float | None = None,
    ) -> Self:
        """The summary at another length, from the same ranking."""
        limit = Limit.among(
            sentences=sentences, words=words, chars=chars, ratio=ratio, threshold=threshold
        )
        return type(self)(self.doc, self.ranking, limit or self._limit)

    @property
    def text(self) -> str:
        """The sentences, verbatim."""
        return joined(list(self.chosen.values()))

    @property
    def sentences(self) -> list[Span]:
        starts = self.ranking["offsets"][:, 0].tolist()
        return [_span(self.doc, starts[i], starts[i] + len(t)) for i, t in self.chosen.items()]

    @property
    def truncated(self) -> bool:
        """Whether no sentence fitted the limit, so that the best one was cut."""
        return any(text != self.texts[index] for index, text in self.chosen.items())

    @property
    def query_matched(self) -> bool | None:
        """Whether any sentence matches `doc._.query`; `None` without a query."""
        matched: bool | None = self.ranking["query_matched"]
        return matched

    @cached_property
    def texts(self) -> list[str]:
        """The text of every sentence of the Doc."""
        text = text_of(self.doc)
        return [text[start:end] for start, end in self.ranking["offsets"].tolist()]

    @cached_property
    def chosen(self) -> dict[int, str]:
        """The index of each chosen sentence, with the text that is kept of it."""
        ranking = self.ranking
        order = ranking["ranks"].argsort()[: ranking["selectable"]].tolist()
        words, scores = ranking["words"].tolist(), ranking["scores"].tolist()
        candidates = [Candidate(self.texts[i], words[i], scores[i]) for i in order]
        taken = select(candidates, self._limit)
        return dict(sorted((order[place], text) for place, text in taken.items()))

    def __len__(self) -> int:
        return len(self.chosen)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Summary({self.text!r})"

    def _repr_html_(self) -> str:
        """In a notebook: the whole text, shaded by score."""
        from spacy_arsum.results.result import Result

        return Result.from_summary(self, explain=True)._repr_html_()


@dataclass(frozen=True)
class Keyphrase:
    """A phrase in its plainest written form, with every place at which a variant of it stands."""

    text: str
    score: float
    doc: Doc = field(repr=False, compare=False)
    offsets: Indices = field(repr=False, compare=False)

    @property
    def spans(self) -> list[Span]:
        return [_span(self.doc, start, end) for start, end in self.offsets.tolist()]

    def __str__(self) -> str:
        return self.text


def summary_of(doc: Doc) -> Summary:
    return Summary(doc, state.required(doc, "arsum_ranker", "doc._.summary"))


def keyphrases_of(doc: Doc) -> list[Keyphrase]:
    entry = state.required(doc, "arsum_keyphrases", "doc._.keyphrases")
    found = zip(entry["texts"], entry["scores"], entry["spans"], strict=True)
    return [Keyphrase(text, score, doc, offsets) for text, score, offsets in found]


def sentence_values(entry: state.Entry, table: str, index: int) -> dict[str, float]:
    """One sentence's row of a stored table of features or contributions, by name."""
    return {name: float(column[index]) for name, column in entry[table].items()}
