"""What the six stages share: settings, fitted weights, saving and loading."""

import json
import math
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
from spacy.tokens import Doc

import spacy_arsum.pipeline.extensions  # noqa: F401  A program that makes a stage wants its results.
from spacy_arsum.config import weights
from spacy_arsum.config.parts import Part, nested_parts, resolve
from spacy_arsum.config.presets import read_config
from spacy_arsum.config.weights import Weights
from spacy_arsum.errors import ConfigError, PluginError, one_line
from spacy_arsum.protocols import Lesson, Scores, Trainable

FORMAT_VERSION = 1


class Saved:
    """spaCy's four methods of serialization, over one dict of JSON values."""

    name: str

    def snapshot(self) -> dict[str, Any]:
        raise NotImplementedError

    def restore(self, snapshot: Mapping[str, Any]) -> None:
        raise NotImplementedError

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return json.dumps({"version": FORMAT_VERSION, **self.snapshot()}).encode()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        try:
            saved = json.loads(data)
            version = saved["version"]
        except (ValueError, KeyError, TypeError) as error:
            raise ConfigError(f"the saved {self.name} is damaged: {one_line(error)}") from None
        if version != FORMAT_VERSION:
            raise ConfigError(f"the saved {self.name} has format {version}; upgrade spacy-arsum")
        self.restore(saved)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_bytes(Path(path).read_bytes())


class Stage(Saved):
    """One step of the pipeline. A subclass takes its settings in `configure`."""

    factory: ClassVar[str]
    main_setting: ClassVar[str]
    """Without this setting, a stage starts from its block in the language's default preset."""
    _model: str | None

    def __init__(
        self, name: str, language: str, given: Mapping[str, Any], inherited: Mapping[str, Any]
    ) -> None:
        """`given` holds built parts; `inherited` is a config block that fills in for them."""
        self.name, self.language = name, language
        self._given = given
        self._set_up(inherited)

    @classmethod
    def create(
        cls, name: str, language: str, given: Mapping[str, Any], block: Mapping[str, Any] = {}
    ) -> Self:
        given = {key: value for key, value in given.items() if value is not None}
        if cls.main_setting not in given and block.get(cls.main_setting) is None:
            block = {**read_config(language)["components"][cls.factory], **block}
        return cls(name, language, given, block)

    @classmethod
    def restored(cls, name: str, language: str, snapshot: Mapping[str, Any]) -> Self:
        stage = cls(name, language, {}, snapshot["inherited"])
        stage._restore_weights(snapshot)
        return stage

    def configure(self, *arguments: Any, **settings: Any) -> None:
        raise NotImplementedError

    def annotate(self, doc: Doc) -> None:
        raise NotImplementedError

    def __call__(self, doc: Doc) -> Doc:
        self.weights()
        self.annotate(doc)
        return doc

    @property
    def trainables(self) -> dict[str, Part]:
        """The parts that learn, by their path in this stage's config block."""
        found = nested_parts(self._settings)
        return {path: part for path, part in found if isinstance(part.strategy, Trainable)}

    def weights(self) -> Weights:
        """The fitted arrays in use. A `model` is read when first needed: a saved copy may come."""
        if self._weights is None:
            self._use(weights.read(self._model) if self._model else {})
        return self._weights or {}

    def fit(self, lessons: Sequence[Lesson]) -> list[str]:
        """Fit every trainable part from scratch; return the paths of those that learned."""
        fitted = {}
        for path, part in self.trainables.items():
            with part.blamed():
                if (arrays := part.strategy.fit(lessons)) is not None:
                    part.strategy.load(arrays)
                    fitted[path] = arrays
        unfitted = self.trainables.keys() - fitted.keys()
        self._use({**self.weights(), **fitted} if unfitted else fitted)
        return list(fitted)

    def adopt(self, fitted: Weights, *, model: str | None = None) -> None:
        """Use these weights, as if they had been read from `model`, by default the stage's own."""
        if model:
            self._model = self._inherited["model"] = model
        self._use(fitted)

    def snapshot(self) -> dict[str, Any]:
        # Presets and shipped weights change between releases; a saved pipeline must not.
        return {
            "inherited": self._inherited,
            "model": self._model,
            "weights": b64encode(weights.dumps(self.weights())).decode(),
        }

    def restore(self, snapshot: Mapping[str, Any]) -> None:
        self._set_up(snapshot["inherited"])
        self._restore_weights(snapshot)

    def _restore_weights(self, snapshot: Mapping[str, Any]) -> None:
        if snapshot["model"] == self._model:
            self._use(weights.loads(b64decode(snapshot["weights"]), f"the saved {self.name}"))

    def _set_up(self, inherited: Mapping[str, Any]) -> None:
        self._inherited = {k: v for k, v in inherited.items() if k != "factory" and v is not None}
        self._settings = {**resolve(self._inherited), **self._given}
        self._model = self._settings.pop("model", None)
        self._weights: Weights | None = None
        self.configure(**self._settings)

    def _use(self, fitted: Weights) -> None:
        trainables = self.trainables
        if fitted and trainables and fitted.keys().isdisjoint(trainables):
            wanted = ", ".join(trainables)
            raise ConfigError(f"{self.name}: the model {self._model} has no weights for {wanted}")
        for path in fitted.keys() & trainables.keys():
            with trainables[path].blamed():
                trainables[path].strategy.load(fitted[path])
        self._weights = fitted

    def part(self, setting: str, value: object, kind: str) -> Part:
        """A setting that must be a block naming a part of this kind."""
        if not isinstance(value, Part) or value.kind != kind:
            raise ConfigError(f"{self.name}.{setting} must be a block with an @arsum_{kind} key")
        return value


def per_sentence(part: Part, returned: Any, count: int) -> Scores:
    """What a part returned, once it is known to be one finite number for each sentence."""
    try:
        values = np.asarray(returned, dtype=float)
    except (TypeError, ValueError):
        raise PluginError(f"{part} returned {type(returned).__name__}, not numbers") from None
    if values.shape != (count,):
        raise PluginError(f"{part} returned shape {values.shape} for {count} sentences")
    if not math.isfinite(np.add.reduce(values)):
        raise PluginError(f"{part} returned a number that is not finite")
    return values
