"""What runs in a worker process. Only there is spaCy imported."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from spacy_arsum.batch.formats import json_bytes
from spacy_arsum.documents import MAX_CHARACTERS, Document, Failure, Id
from spacy_arsum.errors import ArsumError, ConfigError, InputError, one_line
from spacy_arsum.results.limits import Limit
from spacy_arsum.web.menu import Menu, Offer

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_loaded: dict[str, "Language"] = {}


class TooLarge(InputError):
    """The input is past one of the service's limits."""


@dataclass(frozen=True, kw_only=True)
class Job:
    menu: Menu
    config: str
    id: Id | None
    document: Document
    limit: Limit | None = None
    query: str | None = None
    explain: bool = False


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise TooLarge(f"the text has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}")


def prepare(menu: Menu) -> dict[str, Offer | str]:
    """Load every pipeline. For each name, its offer or the reason why there is none."""
    from spacy_arsum.lang.data import language_data

    offers: dict[str, Offer | str] = {}
    for name in menu.sources:
        try:
            nlp = _pipeline(menu, name)
            language = language_data(str(nlp.lang))
            # Word lists and dictionaries load with the first words that need them.
            words = " ".join(sorted(language.stop_words)[:20])
            nlp(f"{words}. {language.name} {words}.")._.summary  # noqa: B018
            direction = nlp.Defaults.writing_system["direction"]
            offers[name] = Offer(name, str(nlp.lang), language.name, str(direction))
        except ArsumError as error:
            offers[name] = one_line(error)
    return offers


def summarize(job: Job) -> bytes:
    from spacy_arsum.results.result import Result

    with _analysed(job) as doc:
        result = Result.of(doc, limit=job.limit, explain=job.explain)
        return json_bytes(result.record(job.id))


def rank(job: Job) -> bytes:
    """All that a client needs to show the summary of any number of sentences."""
    from spacy_arsum.results.result import Result
    from spacy_arsum.results.selection import joined

    with _analysed(job) as doc:
        record = Result.of(doc, limit=job.limit).record(job.id)
        summary = doc._.summary
        ranking = summary.ranking
        columns = (ranking[name].tolist() for name in ("offsets", "ranks", "words"))
        candidates = [
            {
                "start": start,
                "end": end,
                "rank": place,
                "words": words,
                "separator": joined([text, ""])[len(text) :],
            }
            for text, (start, end), place, words in zip(summary.texts, *columns, strict=True)
            if place <= ranking["selectable"]
        ]
    source = {"text": job.document.text, "concepts": job.document.concepts}
    return json_bytes({**record, **source, "config": job.config, "candidates": candidates})


def read_upload(path: Path) -> bytes:
    """The one document of a file. Errors do not tell where the service keeps it."""
    from spacy_arsum.readers import read

    try:
        documents = list(islice(read(path), 2))
    except InputError as error:
        raise InputError(str(error).replace(f"{path}: ", "")) from None
    if len(documents) != 1:
        count = "several documents; `arsum batch` takes such files" if documents else "no document"
        raise InputError(f"the file holds {count}")
    if isinstance(document := documents[0], Failure):
        raise InputError(document.error)
    check_length(document.text)
    return json_bytes({key: value for key, value in asdict(document).items() if key != "id"})


def _pipeline(menu: Menu, name: str) -> "Language":
    if name not in _loaded:
        from spacy_arsum.api import load
        from spacy_arsum.config.registry import register_files

        register_files(menu.code)
        _loaded[name] = load(menu.sources[name], overrides=menu.overrides)
    return _loaded[name]


@contextmanager
def _analysed(job: Job) -> Iterator["Doc"]:
    from spacy_arsum.pipeline.runner import Recorder

    try:
        nlp = _pipeline(job.menu, job.config)
        with Recorder(nlp, query=job.query).analysed(job.document) as doc:
            yield doc
    except ConfigError as error:  # A request cannot cause this one.
        raise ArsumError(one_line(error)) from error
