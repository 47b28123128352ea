"""The pipelines that an evaluation compares."""

import itertools
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from spacy_arsum.config.presets import read_config
from spacy_arsum.errors import ConfigError

LEAD, BM25 = "Lead", "BM25"


@dataclass(frozen=True)
class System:
    """A preset, `.cfg` file or saved pipeline with some settings changed, under a name."""

    name: str
    config: str | Path
    overrides: Mapping[str, Any] = field(default_factory=dict)


@dataclass
class Baselines:
    """Systems that split or stem in different ways each get a baseline row of their own."""

    name: str
    _outputs: dict[str, object] = field(default_factory=dict)

    def name_for(self, system: str, output: object) -> str:
        """The row for what the baseline gave beside this system. Equal outputs share one."""
        new = f"{self.name} for {system}" if self._outputs else self.name
        name = next((name for name, known in self._outputs.items() if known == output), new)
        self._outputs[name] = output
        return name


Configs: TypeAlias = str | Path | System | Iterable[str | Path | System]
Grid: TypeAlias = Mapping[str, Sequence[Any]]


def systems_of(configs: Configs, overrides: Mapping[str, Any], grid: Grid) -> list[System]:
    """Each config at each point of the grid. A wrong name is refused before any work is done."""
    for key, values in grid.items():
        if isinstance(values, str) or not values:
            raise ConfigError(f"the grid needs a list of values for {key}")
    points = [dict(zip(grid, values, strict=True)) for values in itertools.product(*grid.values())]
    systems: dict[str, System] = {}
    for config in [configs] if isinstance(configs, str | Path | System) else configs:
        base = config if isinstance(config, System) else System(str(config), config)
        for point in points:
            name = " ".join([base.name, *(_label(key, point) for key in point)])
            if name in systems or name in (LEAD, BM25):
                raise ConfigError(f"two systems are named {name!r}; give each once")
            systems[name] = System(name, base.config, {**base.overrides, **overrides, **point})
            read_config(base.config, systems[name].overrides)
    if not systems:
        raise ConfigError("give at least one config to evaluate")
    return list(systems.values())


def _label(key: str, point: Mapping[str, Any]) -> str:
    """The setting, by the shortest end of its key that no other in the grid has."""
    names = key.split(".")
    ends = (".".join(names[start:]) for start in reversed(range(len(names))))
    others = point.keys() - {key}
    short = next((end for end in ends if not any(o.endswith(f".{end}") for o in others)), key)
    value = point[key]
    return f"{short}={value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"
