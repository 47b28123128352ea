"""Which pipelines a service offers. It is settled at start-up, and requests choose by name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from spacy_arsum.config import registry
from spacy_arsum.errors import ConfigError, unknown
from spacy_arsum.wikipedia import preset_for

_CORE = "spacy-arsum"


@dataclass(frozen=True, kw_only=True)
class Menu:
    """What each worker loads."""

    sources: Mapping[str, str]
    """Whatever `load` takes, by the name that requests use. The first is the default."""
    overrides: Mapping[str, Any] = field(default_factory=dict)
    code: Sequence[Path] = ()


@dataclass(frozen=True)
class Offer:
    """A pipeline that requests may name as `config`."""

    name: str
    lang: str
    language: str
    direction: str


def named(configs: Sequence[str]) -> dict[str, str]:
    """A file or folder goes by its last name, so that clients see no path."""
    sources: dict[str, str] = {}
    for config in configs:
        path = Path(config)
        name = path.absolute().name.removesuffix(".cfg") if path.exists() else config
        if sources.setdefault(name, config) != config:
            raise ConfigError(f"{sources[name]} and {config} would both be served as {name!r}")
    return sources


def light_presets() -> list[str]:
    """The core's presets and each language's. A plugin's others may load a large model."""
    presets = registry.discovered().entries["presets"]
    languages = sorted(registry.parts("languages"))
    core = sorted(name for name, rivals in presets.items() if rivals[0].comes_from(_CORE))
    wikipedias = [preset_for(lang, presets) for lang in languages]
    return list(dict.fromkeys(["ar", *core, *languages, *wikipedias]))


def choose(offers: Sequence[Offer], config: str | None, lang: str | None, wiki: bool) -> Offer:
    """The offer that a request names; or else its language's first, or the one for Wikipedia."""
    by_name = {offer.name: offer for offer in offers}
    if config is not None:
        if config not in by_name:
            raise ConfigError(unknown("config", config, by_name))
        if lang not in (None, by_name[config].lang):
            raise ConfigError(f"config {config!r} is for {by_name[config].lang!r}, not {lang!r}")
        return by_name[config]
    lang = offers[0].lang if lang is None else lang
    fitting = {offer.name: offer for offer in offers if offer.lang == lang}
    if not fitting:
        raise ConfigError(unknown("lang", lang, {offer.lang for offer in offers}))
    first = next(iter(fitting.values()))
    preset = preset_for(lang, fitting) if wiki else lang
    return first if preset == lang else fitting[preset]
