"""Results as HTML: sentences shaded by score, with the keyphrases marked."""

import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import jinja2

from spacy_arsum.documents import Id
from spacy_arsum.results.result import Result, Sentence


class _Row(NamedTuple):
    sentence: Sentence
    shade: float
    pieces: list[tuple[str, bool]]
    """The text, cut where keyphrases start and end; the flag marks a keyphrase."""
    parts: dict[str, float]


def fragment(result: Result) -> str:
    """One result as an element that can stand in another page, such as a notebook."""
    return template("view.html").render(sections=[_section(result, None)], whole=False)


def page(results: Sequence[tuple[Id | None, Result]]) -> str:
    """A page that needs no other file."""
    sections = [_section(result, document_id) for document_id, result in results]
    return template("view.html").render(sections=sections, whole=True)


@cache
def template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    source, columns = (
        (files(__name__) / one).read_text(encoding="utf-8") for one in (name, "columns.toml")
    )
    return environment.from_string(source, globals={"definitions": tomllib.loads(columns)})


def _section(result: Result, document_id: Id | None) -> dict[str, object]:
    scores = [sentence.score for sentence in result.sentences] or [0]
    least, span = min(scores), max(scores) - min(scores) or 1
    rows = [
        _Row(
            sentence=one,
            shade=(one.score - least) / span,
            pieces=list(pieces(one)),
            parts=one.contributions or one.features or {},
        )
        for one in result.sentences
    ]
    direction = direction_of(result.summary)
    return {"id": document_id, "result": result, "rows": rows, "direction": direction}


def direction_of(text: str) -> str:
    classes = Counter(map(unicodedata.bidirectional, text[:1000]))
    return "rtl" if 3 * (classes["AL"] + classes["R"]) > classes["L"] else "ltr"


def pieces(sentence: Sentence) -> Iterator[tuple[str, bool]]:
    at = 0
    for start, end in sentence.marks or ():
        start, end = max(start - sentence.start, at), end - sentence.start
        if end > at:
            yield sentence.text[at:start], False
            yield sentence.text[start:end], True
            at = end
    yield sentence.text[at:], False
