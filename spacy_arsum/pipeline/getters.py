"""The values of the `._` attributes, each by its name."""

from functools import partial
from typing import Any

from spacy.tokens import Doc, Span, Token

from spacy_arsum.analysis.docs import state_of
from spacy_arsum.analysis.lexicon import WORD
from spacy_arsum.analysis.state import Entry
from spacy_arsum.analysis.workspace import Workspace
from spacy_arsum.results.result import sentence_values
from spacy_arsum.results.summary import Keyphrase, Summary


def summary(doc: Doc) -> Summary:
    return Summary(doc, state_of(doc).required("arsum_ranker", "doc._.summary"))


def summaries(doc: Doc) -> dict[str, Summary]:
    return {name: Summary(doc, one) for name, one in state_of(doc).entries("arsum_ranker").items()}


def keyphrases(doc: Doc) -> list[Keyphrase]:
    entry = state_of(doc).required("arsum_keyphrases", "doc._.keyphrases")
    found = zip(entry["texts"], entry["scores"], entry["spans"], strict=True)
    return [Keyphrase(text, score, doc, offsets) for text, score, offsets in found]


def _sentence(span: Span, entry: Entry) -> int | None:
    """The index of the first sentence that a span overlaps."""
    offsets = entry["offsets"]
    index = int(offsets[:, 1].searchsorted(span.start_char, side="right"))
    return index if index < len(offsets) and offsets[index, 0] < span.end_char else None


def _ranked(column: str, span: Span) -> Any:
    entry = state_of(span.doc).required("arsum_ranker", "a sentence's score")
    index = _sentence(span, entry)
    return None if index is None else entry[column][index].item()


def _tabled(stage: str, table: str, span: Span) -> dict[str, float]:
    entry = state_of(span.doc).required(stage, f"span._.{table}")
    index = _sentence(span, entry)
    return {} if index is None else sentence_values(entry, table, index)


def _form(form: str, token: Token) -> str:
    lexicon = Workspace.of(token.vocab).lexicon(state_of(token.doc), f"token._.{form}")
    spellings, _, (flags,) = lexicon.spelling(lexicon.table().number([token.text]))
    return lexicon.derive(form, spellings.strings())[0] if flags & WORD else ""


score, rank = partial(_ranked, "scores"), partial(_ranked, "ranks")
features = partial(_tabled, "arsum_features", "features")
contributions = partial(_tabled, "arsum_ranker", "contributions")
stem, root, pattern = partial(_form, "stem"), partial(_form, "root"), partial(_form, "pattern")
