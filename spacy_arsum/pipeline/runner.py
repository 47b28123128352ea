"""Documents in, records out: the loop body of the command, batch jobs and the service."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any, TypeVar

from spacy.language import Language
from spacy.tokens import Doc

from spacy_arsum.analysis.tokens import is_word
from spacy_arsum.documents import Document, Failure
from spacy_arsum.errors import ConfigError, InputError, PluginError, one_line
from spacy_arsum.lang.identify import check_language
from spacy_arsum.results.joint import Source
from spacy_arsum.results.limits import Limit
from spacy_arsum.results.result import Result, analyse

Made = TypeVar("Made")

WARM_VOCABULARY = 120_000
"""spaCy keeps this many word types for good. Later ones are freed after each document."""


@dataclass(frozen=True)
class Recorder:
    """Summarizes documents that nobody has checked, in flat memory. One thread at a time."""

    nlp: Language
    limit: Limit | None = None
    query: str | None = None
    explain: bool = False

    def __call__(self, document: Document | Failure) -> dict[str, Any]:
        """A document's record, or its error record. Only a wrong config raises."""
        result = self.attempt(document)
        return result.record() if isinstance(result, Failure) else result.record(document.id)

    def attempt(self, document: Document | Failure) -> Result | Failure:
        return attempted(self.result, document)

    def result(self, document: Document) -> Result:
        """Raises InputError for a text that is empty, too long or in another script."""
        with self.analysed(document) as doc:
            return Result.of(doc, limit=self.limit, explain=self.explain)

    def source(self, document: Document) -> Source:
        """The document's share in a joint summary."""
        with self.analysed(document) as doc:
            return Source.of(doc, document.id)

    @contextmanager
    def analysed(self, document: Document) -> Iterator[Doc]:
        """The document's Doc, which must not be used after the block."""
        check_document(document, str(self.nlp.lang))
        is_warm = len(self.nlp.vocab) > WARM_VOCABULARY
        with self.nlp.memory_zone() if is_warm else nullcontext():
            yield analyse(self.nlp, document, self.query)


def attempted(work: Callable[[Document], Made], document: Document | Failure) -> Made | Failure:
    """What the work makes of a document, or why it could not. Only a wrong config raises."""
    if isinstance(document, Failure):
        return document
    try:
        return work(document)
    except Exception as error:
        if isinstance(error, ConfigError) and not isinstance(error, PluginError):
            raise
        return Failure(id=document.id, error=one_line(error))


def check_document(document: Document, language: str) -> None:
    """Refuse a text whose summary would be empty or rubbish."""
    if not is_word(document.text):
        if document.text.strip():
            raise InputError("the text has no words", code="no_words")
        raise InputError("the text is empty", code="empty")
    check_language(document.text, language)
