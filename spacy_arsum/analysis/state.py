"""What the stages store on a Doc: plain values and character offsets, under one key.

Only such values survive `to_bytes`, `DocBin` and `n_process`, and only character offsets survive
retokenizing. Lists come back from `DocBin` as tuples, and arrays come back read-only.
"""

from typing import Any

from spacy.tokens import Doc

from spacy_arsum.errors import ConfigError, InputError

FORMAT_VERSION = 1

Entry = dict[str, Any]


def _key(extension: str) -> tuple[str, str, None, None]:
    return ("._.", extension, None, None)


_STATE = _key("arsum")


def write(doc: Doc, stage: str, name: str, entry: Entry) -> None:
    """Store one component's result, as the latest of its stage."""
    state = doc.user_data.setdefault(_STATE, {"version": FORMAT_VERSION})  # type: ignore[call-overload]
    entries = state.setdefault(stage, {})
    entries.pop(name, None)
    entries[name] = entry


def entries(doc: Doc, stage: str) -> dict[str, Entry]:
    """The results of one stage by component name, in the order in which they were made."""
    state: Any = doc.user_data.get(_STATE)  # type: ignore[call-overload]
    if not state:
        return {}
    if state["version"] > FORMAT_VERSION:
        raise InputError(f"this Doc has format {state['version']}; upgrade spacy-arsum to read it")
    found: dict[str, Entry] = state.get(stage, {})
    return found


def latest(doc: Doc, stage: str) -> Entry | None:
    return next(reversed(entries(doc, stage).values()), None)


def required(doc: Doc, stage: str, user: str) -> Entry:
    """The latest result of a stage that `user` cannot do without."""
    if (entry := latest(doc, stage)) is None:
        raise ConfigError(f"{user} needs the stage {stage}: add it before, with nlp.add_pipe")
    return entry


def given(doc: Doc, extension: str) -> Any:
    """An optional input, such as the title."""
    return doc.user_data.get(_key(extension))  # type: ignore[call-overload]


def give(doc: Doc, **inputs: Any) -> None:
    doc.user_data.update({_key(name): value for name, value in inputs.items() if value})  # type: ignore[misc]
