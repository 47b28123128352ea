"""What a worker does with a chunk of documents."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from spacy_arsum.batch.formats import Encoded, Format
from spacy_arsum.batch.spec import JobSpec
from spacy_arsum.documents import Entry, Failure, parsed
from spacy_arsum.errors import ConfigError

if TYPE_CHECKING:
    from spacy.language import Language

    from spacy_arsum.pipeline.runner import Runner

# A Dask worker may have several threads, and a pipeline is not thread-safe.
_lock = threading.Lock()
_loaded: dict[str, "Language"] = {}


def summarize_chunk(
    spec: JobSpec, fingerprint: str, output: Format, entries: Sequence[Entry]
) -> Encoded:
    documents = [parsed(entry) for entry in entries]
    with cached_runner(spec, fingerprint) as runner:
        records = list(runner.records(documents))
    return Encoded.of(map(output.completed, records, documents), output)


def encoded_failure(output: Format, failure: Failure, entry: Entry) -> Encoded:
    return Encoded.of([output.completed(failure.record(), entry)], output)


@contextmanager
def cached_runner(spec: JobSpec, fingerprint: str) -> Iterator["Runner"]:
    """The worker keeps its pipeline from one chunk to the next."""
    from spacy_arsum.api import load
    from spacy_arsum.pipeline.runner import StrictRunner

    with _lock:
        if fingerprint not in _loaded:
            if spec.fingerprint() != fingerprint:
                raise ConfigError(
                    "a worker has another version of spacy-arsum, a plugin, the config or a model"
                )
            _loaded.clear()
            _loaded[fingerprint] = load(spec.config, overrides=spec.overrides)
        yield StrictRunner(_loaded[fingerprint], spec.limit, spec.query, spec.explain)
