"""The file that a job appends its records to."""

import csv
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from io import FileIO
from pathlib import Path
from typing import Literal, TypeAlias

import portalocker

from spacy_arsum.batch.formats import Encoded, Format
from spacy_arsum.batch.manifest import Manifest
from spacy_arsum.documents import Entry
from spacy_arsum.errors import ConfigError

SHOWN_WARNINGS = 10
STANDARD_OUTPUT = Path("-")
IfExists: TypeAlias = Literal["refuse", "resume", "overwrite"]


@dataclass
class Tally:
    """The records in the output. `resumed` of them were there at the start."""

    records: int = 0
    failures: int = 0
    warnings: int = 0
    resumed: int = 0
    first_warnings: list[str] = field(default_factory=list)


def is_stream(path: Path) -> bool:
    return path == STANDARD_OUTPUT or (path.exists() and not path.is_file())


def check_output(path: Path, if_exists: IfExists) -> None:
    if path.is_dir():
        raise ConfigError(f"{path} is a folder; name a file, such as {path / 'summaries.jsonl'}")
    if is_stream(path):
        if if_exists == "resume":
            raise ConfigError(f"--resume needs the output to be a file, and {path} is not")
    elif if_exists == "refuse" and path.exists() and path.stat().st_size:
        raise ConfigError(f"{path} exists; complete it with --resume, or replace it: --overwrite")


class Output:
    """Append-only, so a crash leaves a valid prefix."""

    def __init__(self, path: Path, form: Format, manifest: Manifest) -> None:
        self.tally = Tally()
        self._path = path
        self._form = form
        self._manifest = manifest
        self._is_file = not is_stream(path)
        if path == STANDARD_OUTPUT:
            self._file = FileIO(sys.stdout.fileno(), "w", closefd=False)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._file = FileIO(path, "a+" if self._is_file else "w")

    def begin(self, if_exists: IfExists, entries: Iterator[Entry]) -> None:
        """Prepare the file for appending, and skip the entries that it already has."""
        if self._is_file:
            self._lock()
            check_output(self._path, if_exists)
            if if_exists == "resume" and self._path.stat().st_size:
                self._manifest.check()
                self._file.truncate(self._valid_size(entries))
            else:
                # Emptied first, so that old records never stand beside a new manifest.
                self._file.truncate(0)
                self._manifest.write()
        if not (self._is_file and self._path.stat().st_size):
            self._write(self._form.header)

    def append(self, encoded: Encoded) -> None:
        self._write(encoded.data)
        self.tally.records += encoded.records
        self.tally.failures += encoded.failures
        self.tally.warnings += len(encoded.warnings)
        self.tally.first_warnings = (self.tally.first_warnings + encoded.warnings)[:SHOWN_WARNINGS]

    def close(self) -> None:
        with self._file:
            if self._is_file:
                os.fsync(self._file.fileno())

    def _write(self, data: bytes) -> None:
        while data:
            data = data[self._file.write(data) :]

    def _lock(self) -> None:
        # Some network file systems have no locks; a job runs there all the same.
        with suppress(portalocker.LockException):
            try:
                portalocker.lock(self._file, portalocker.LOCK_EX | portalocker.LOCK_NB)
            except portalocker.AlreadyLocked:
                raise ConfigError(f"another job is writing {self._path}") from None

    def _valid_size(self, entries: Iterator[Entry]) -> int:
        """The bytes up to the end of the last whole record."""
        with open(self._file.fileno(), "rb", closefd=False) as stream:
            stream.seek(0)
            header = stream.read(len(self._form.header))
            if header != self._form.header:
                if self._form.header.startswith(header):
                    return 0
                raise self._manifest.refusal("its header was edited")
            size = len(header)
            with suppress(ValueError, LookupError, TypeError, csv.Error):
                for written in self._form.written(stream):
                    entry = next(entries, None)
                    if entry is None or self._form.label(entry.id) != written.label:
                        break
                    size += written.size
                    self.tally.records += 1
                    self.tally.failures += written.failed
                    self.tally.warnings += written.warned
                else:
                    self.tally.resumed = self.tally.records
                    return size
        raise self._manifest.refusal(f"record {self.tally.records + 1:,} was edited or damaged")
