"""The file beside an output that says which job wrote it, so that only that job resumes it."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from spacy_arsum.errors import ConfigError
from spacy_arsum.readers.files import MANIFEST_SUFFIX

MANIFEST_VERSION = 1


def manifest_path(output: Path) -> Path:
    output = output.resolve()
    return output.with_name(output.name + MANIFEST_SUFFIX)


@dataclass(frozen=True)
class Manifest:
    output: Path
    fingerprints: Mapping[str, str]

    def write(self) -> None:
        content = json.dumps({"version": MANIFEST_VERSION, **self.fingerprints}, indent=2)
        with manifest_path(self.output).open("w", encoding="utf-8") as file:
            print(content, file=file, flush=True)
            os.fsync(file.fileno())

    def check(self) -> None:
        """Raise unless the stored manifest is this one."""
        path = manifest_path(self.output)
        try:
            stored = dict(json.loads(path.read_bytes()))
        except (FileNotFoundError, TypeError, ValueError):
            raise self.refusal(f"{path.name} is missing or damaged") from None
        if stored.get("version") != MANIFEST_VERSION:
            raise self.refusal("another version of spacy-arsum started it")
        if changed := [key for key, value in self.fingerprints.items() if stored.get(key) != value]:
            raise self.refusal(f"the {' and the '.join(changed)} changed since it was started")

    def refusal(self, reason: str) -> ConfigError:
        advice = "choose another output, or start again with --overwrite"
        return ConfigError(f"cannot resume {self.output}: {reason}; {advice}")
