"""The `._` attributes. Importing this module sets those that the program has not set itself."""

from functools import lru_cache, partial
from typing import Any

from spacy.tokens import Doc, Span, Token

from spacy_arsum.analysis import state
from spacy_arsum.analysis.lexicon import WORD, Lexicon, lexicon_of
from spacy_arsum.analysis.word_types import numbered
from spacy_arsum.results.summary import Summary, keyphrases_of, sentence_values, summary_of


def _summaries(doc: Doc) -> dict[str, Summary]:
    return {name: Summary(doc, one) for name, one in state.entries(doc, "arsum_ranker").items()}


def _sentence(span: Span, entry: state.Entry) -> int | None:
    """The index of the first sentence that a span overlaps."""
    offsets = entry["offsets"]
    index = int(offsets[:, 1].searchsorted(span.start_char, side="right"))
    return index if index < len(offsets) and offsets[index, 0] < span.end_char else None


def _ranked(column: str, span: Span) -> Any:
    entry = state.required(span.doc, "arsum_ranker", "a sentence's score")
    index = _sentence(span, entry)
    return None if index is None else entry[column][index].item()


def _tabled(stage: str, table: str, span: Span) -> dict[str, float]:
    entry = state.required(span.doc, stage, f"span._.{table}")
    index = _sentence(span, entry)
    return {} if index is None else sentence_values(entry, table, index)


def _form(form: str, token: Token) -> str:
    return _derived(lexicon_of(token.doc, f"token._.{form}"), form, token.text)


@lru_cache(maxsize=2**16)
def _derived(lexicon: Lexicon, form: str, text: str) -> str:
    spellings, _, (flags,) = lexicon.spelling.spell(numbered([text]))
    return lexicon.derive(form, spellings.strings())[0] if flags & WORD else ""


_EXTENSIONS: list[tuple[Any, str, dict[str, Any]]] = [
    *((Doc, name, {"default": None}) for name in ("arsum", "title", "query", "concepts")),
    (Doc, "summary", {"getter": summary_of}),
    (Doc, "summaries", {"getter": _summaries}),
    (Doc, "keyphrases", {"getter": keyphrases_of}),
    (Span, "score", {"getter": partial(_ranked, "scores")}),
    (Span, "rank", {"getter": partial(_ranked, "ranks")}),
    (Span, "features", {"getter": partial(_tabled, "arsum_features", "features")}),
    (Span, "contributions", {"getter": partial(_tabled, "arsum_ranker", "contributions")}),
    *((Token, form, {"getter": partial(_form, form)}) for form in ("stem", "root", "pattern")),
]

for _container, _name, _definition in _EXTENSIONS:
    if not _container.has_extension(_name):
        _container.set_extension(_name, **_definition)
