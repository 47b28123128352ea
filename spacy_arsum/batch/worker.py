"""What a worker does with a chunk of documents."""

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

from spacy_arsum.batch.formats import Encoded, Format
from spacy_arsum.batch.spec import JobSpec
from spacy_arsum.documents import Entry, parsed
from spacy_arsum.errors import ConfigError

if TYPE_CHECKING:
    from spacy.language import Language

# A Dask worker may have several threads, and a pipeline is not thread-safe.
_lock = threading.Lock()
_loaded: dict[str, "Language"] = {}


def summarize_chunk(
    spec: JobSpec, fingerprint: str, output: Format, entries: Sequence[Entry]
) -> Encoded:
    """The worker keeps its pipeline from one chunk to the next."""
    from spacy_arsum.api import load
    from spacy_arsum.pipeline.runner import StrictRunner

    documents = [parsed(entry) for entry in entries]
    with _lock:
        if fingerprint not in _loaded:
            if spec.fingerprint() != fingerprint:
                raise ConfigError(
                    "a worker has another version of spacy-arsum, a plugin, the config or a model"
                )
            _loaded.clear()
            _loaded[fingerprint] = load(spec.config, overrides=spec.overrides)
        runner = StrictRunner(_loaded[fingerprint], spec.limit, spec.query, spec.explain)
        records = list(runner.records(documents))
    return Encoded.of(map(output.completed, records, documents), output)
