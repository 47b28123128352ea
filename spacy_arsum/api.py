"""The ways in from Python: `load` a pipeline, or summarize in one call."""

import inspect
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import spacy
from confection import Config, ConfigValidationError
from spacy.language import Language

import spacy_arsum_factories  # noqa: F401  Sets up the registries that configs name.
from spacy_arsum.analysis.article import listed
from spacy_arsum.config.presets import read_config, saved_pipeline
from spacy_arsum.documents import Document
from spacy_arsum.errors import ArsumError, ConfigError, InputError, one_line, unknown
from spacy_arsum.pipeline.bundle import STAGES
from spacy_arsum.results.joint import Source, join
from spacy_arsum.results.limits import Limit
from spacy_arsum.results.result import Result, analyse


def load(source: str | Path = "ar", *, overrides: Mapping[str, Any] | None = None) -> Language:
    """A pipeline from a preset's name, a `.cfg` file or the folder of a saved pipeline."""
    config = checked_config(source, overrides)
    folder = saved_pipeline(source)
    try:
        nlp = spacy.util.load_model_from_config(config, auto_fill=True)
        return nlp.from_disk(folder) if folder else nlp
    except ArsumError:
        raise
    except ConfigValidationError as error:
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors)
        raise ConfigError(f"{source}: {'; '.join(faults) or one_line(error)}") from error
    except (ValueError, ImportError, OSError, EOFError) as error:
        raise ConfigError(f"{source}: {one_line(error)}") from error


def summarize(
    text: str,
    *,
    title: str | None = None,
    query: str | None = None,
    concepts: Sequence[str] | None = None,
    sentences: int | None = None,
    words: int | None = None,
    chars: int | None = None,
    ratio: float | None = None,
    config: str | Path | Language = "ar",
    explain: bool = False,
) -> Result:
    """The summary and keyphrases of a text. The pipeline is loaded once and kept.

    Give at most one of `sentences`, `words`, `chars` and `ratio`; the default is the preset's.
    With `explain`, the result lists every sentence with its features.
    """
    limit = Limit.among(sentences=sentences, words=words, chars=chars, ratio=ratio)
    document = Document(id="", text=text, title=title, concepts=listed(concepts))
    doc = analyse(pipeline(config), document, query)
    return Result.of(doc, limit=limit, explain=explain)


def summarize_jointly(
    documents: Iterable[str | Document],
    *,
    query: str | None = None,
    sentences: int | None = None,
    words: int | None = None,
    chars: int | None = None,
    ratio: float | None = None,
    config: str | Path | Language = "ar",
    explain: bool = False,
) -> Result:
    """One summary of several documents. A sentence's `source` is its document's id or index."""
    limit = Limit.among(sentences=sentences, words=words, chars=chars, ratio=ratio)
    if isinstance(documents, str):
        raise InputError("summarize_jointly takes a list of texts, not one text")
    nlp, sources = pipeline(config), []
    for index, given in enumerate(documents):
        document = given if isinstance(given, Document) else Document(id=index, text=given)
        sources.append(Source.of(analyse(nlp, document, query), document.id))
    return join(sources, limit, explain)


def pipeline(config: str | Path | Language) -> Language:
    """The pipeline itself, or a loaded one that calls share until its files change."""
    if isinstance(config, Language):
        return config
    path = Path(config, "config.cfg") if Path(config).is_dir() else Path(config)
    return _shared(config, path.stat().st_mtime_ns if path.is_file() else 0)


@lru_cache(maxsize=8)
def _shared(config: str | Path, modified: int) -> Language:
    return load(config)


def checked_config(source: str | Path, overrides: Mapping[str, Any] | None = None) -> Config:
    """spaCy would refuse a stage's wrong setting too, but without naming the right ones."""
    config = read_config(source, overrides)
    for name, block in config.get("components", {}).items():
        if not isinstance(block, dict) or not isinstance(block.get("factory", ""), str):
            raise ConfigError(f"components.{name} must be a block that names its factory")
        if stage := STAGES.get(block.get("factory", "")):
            accepted = inspect.signature(stage.configure).parameters.keys() - {"self"} | {"model"}
            for key in block.keys() - accepted - {"factory"}:
                raise ConfigError(f"components.{name}: {unknown('setting', key, accepted)}")
    return config
