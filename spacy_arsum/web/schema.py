"""The shapes of requests and replies, from which the OpenAPI document is made."""

from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from spacy_arsum.documents import Id
from spacy_arsum.results.limits import Limit
from spacy_arsum.web.menu import Offer

Name = Annotated[str, Field(max_length=200)]
Line = Annotated[str, Field(max_length=10_000)]
Count = Annotated[int, Field(ge=1, le=10**9)]


class Ask(BaseModel):
    """A text or a Wikipedia title, and at most one of sentences, words, chars and ratio."""

    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)

    text: str | None = None
    wikipedia: Line | None = None
    """The title of an article, in the Wikipedia of the pipeline's language."""
    config: Name | None = None
    """A name from /configs."""
    lang: Name | None = None
    """In place of `config`: the default pipeline of this language."""
    id: Id | None = None
    """Comes back in the reply. For Wikipedia, the default is the article's address."""
    title: Line | None = None
    query: Line | None = None
    """Sentences that match these words are preferred."""
    concepts: Annotated[list[Line], Field(max_length=50_000, fail_fast=True)] = []
    """Phrases that matter, for the pipelines that weigh them."""
    sentences: Count | None = None
    words: Count | None = None
    chars: Count | None = None
    ratio: float | None = None
    """A share of the sentences."""
    explain: bool = False
    """List every sentence, with its features."""

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.text is None) == (self.wikipedia is None):
            raise ValueError("give one of text and wikipedia")
        return self

    def limit(self) -> Limit | None:
        return Limit.among(
            sentences=self.sentences, words=self.words, chars=self.chars, ratio=self.ratio
        )


class Sentence(BaseModel):
    """Offsets count Unicode code points of the text."""

    text: str
    start: int
    end: int
    score: float
    rank: int
    selected: bool
    truncated: bool = False
    features: dict[str, float] | None = None
    contributions: dict[str, float] | None = None
    marks: list[tuple[int, int]] | None = None


class Keyphrase(BaseModel):
    text: str
    score: float


class Record(BaseModel):
    """As `arsum summarize --format json` prints it."""

    id: Id | None
    title: str | None
    summary: str
    sentences: list[Sentence]
    keyphrases: list[Keyphrase]
    warning: str | None = None


class Source(BaseModel):
    """A document, ready to be sent to /summarize or /rank."""

    text: str
    title: str | None
    concepts: list[str]


class Candidate(BaseModel):
    """A sentence that summaries may take. `separator` parts it from the next in a summary."""

    start: int
    end: int
    rank: int
    words: int
    separator: str


class Ranking(Record, Source):
    """The summary of N sentences is the candidates with a rank up to N, in this order."""

    config: str
    candidates: list[Candidate]


class Configs(BaseModel):
    """The first is the default."""

    configs: list[Offer]


class Problem(BaseModel):
    """`error` is one line for people, and `code` a word for programs."""

    id: Id | None
    error: str
    code: str
    choices: list[str] = Field(default=[], description="Wikipedia titles that may be meant.")
