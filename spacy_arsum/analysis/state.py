"""What the stages find in one document: plain values and character offsets, in one dict.

A Doc stores this dict as it is. Only such values survive `to_bytes`, `DocBin` and `n_process`, and
only character offsets survive retokenizing. Lists come back from `DocBin` as tuples, and arrays
come back read-only.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from spacy.tokens import Doc

from spacy_arsum.documents import Document
from spacy_arsum.errors import ConfigError, InputError

FORMAT_VERSION = 1

Entry = dict[str, Any]


class State:
    """The results of each stage, by the name of the component that gave them."""

    def __init__(self, stored: dict[str, Any] | None = None) -> None:
        self.stored = stored or {"version": FORMAT_VERSION}
        if (version := self.stored["version"]) > FORMAT_VERSION:
            raise InputError(f"this Doc has format {version}; upgrade spacy-arsum to read it")

    def write(self, stage: str, name: str, entry: Entry) -> None:
        """Store one component's result, as the latest of its stage."""
        entries = self.stored.setdefault(stage, {})
        entries.pop(name, None)
        entries[name] = entry

    def entries(self, stage: str) -> dict[str, Entry]:
        """The results of one stage by component name, in the order in which they were made."""
        found: dict[str, Entry] = self.stored.get(stage, {})
        return found

    def latest(self, stage: str) -> Entry | None:
        return next(reversed(self.entries(stage).values()), None)

    def required(self, stage: str, user: str) -> Entry:
        """The latest result of a stage that `user` cannot do without."""
        if (entry := self.latest(stage)) is None:
            raise ConfigError(f"{user} needs the stage {stage}: add it before, with nlp.add_pipe")
        return entry


class Item(NamedTuple):
    """One document of a batch."""

    document: Document
    query: str | None
    state: State
    doc: Callable[[], Doc]
    """Gives its Doc, and builds one if there is none."""
