"""All that decides a document's record, and the work that a worker does with it."""

import json
import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from spacy_arsum.batch.fingerprints import fingerprint_of, fingerprint_of_weights, plugin_versions
from spacy_arsum.batch.formats import Format
from spacy_arsum.config import registry
from spacy_arsum.documents import Entry, parsed
from spacy_arsum.errors import ConfigError
from spacy_arsum.results.limits import Limit

if TYPE_CHECKING:
    from spacy.language import Language


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """Small enough to travel with every chunk. Only its methods import spaCy."""

    config: str = "ar"
    overrides: Mapping[str, Any] = field(default_factory=dict)
    code: Sequence[Path] = ()
    limit: Limit | None = None
    query: str | None = None
    explain: bool = False

    def fingerprint(self) -> str:
        """Changes with any setting, with weights and saved files, and with the code's version."""
        from spacy_arsum.config.presets import read_config, saved_pipeline

        registry.register_files(self.code)
        config = read_config(self.config, self.overrides)
        files = filter(None, [saved_pipeline(self.config), *self.code])
        facts = [
            version("spacy-arsum"),
            plugin_versions(config),
            config.to_str(),
            fingerprint_of_weights(config),
            [fingerprint_of(path) for path in files],
            self.limit and [self.limit.unit, self.limit.value],
            self.query,
            self.explain,
        ]
        return sha256(json.dumps(facts).encode()).hexdigest()

    def anchored(self) -> Self:
        """The same recipe for a process that runs in another folder."""
        from spacy_arsum.config.presets import preset_names

        is_path = self.config not in preset_names() and Path(self.config).exists()
        config = str(Path(self.config).resolve()) if is_path else self.config
        return replace(self, config=config, code=[path.resolve() for path in self.code])


class Encoded(NamedTuple):
    """Consecutive records, ready to be written."""

    data: bytes
    records: int
    failures: int

    @classmethod
    def of(cls, records: Iterable[Mapping[str, Any]], output: Format) -> Self:
        lines = [(output.encode(record), "error" in record) for record in records]
        return cls(b"".join(line for line, _ in lines), len(lines), sum(bad for _, bad in lines))


# A Dask worker may have several threads, and a pipeline serves one at a time.
_lock = threading.Lock()
_loaded: dict[str, "Language"] = {}


def summarize_chunk(
    recipe: Recipe, fingerprint: str, output: Format, entries: Sequence[Entry]
) -> Encoded:
    """Runs in a worker, which keeps its pipeline from one chunk to the next."""
    from spacy_arsum.api import load
    from spacy_arsum.pipeline.runner import Recorder

    with _lock:
        if fingerprint not in _loaded:
            if recipe.fingerprint() != fingerprint:
                raise ConfigError(
                    "a worker has another version of spacy-arsum, a plugin, the config or a model"
                )
            _loaded.clear()
            _loaded[fingerprint] = load(recipe.config, overrides=recipe.overrides)
        recorder = Recorder(_loaded[fingerprint], recipe.limit, recipe.query, recipe.explain)
        return Encoded.of((recorder(parsed(entry)) for entry in entries), output)
