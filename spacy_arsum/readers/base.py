"""What the built-in readers have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from spacy_arsum.documents import Document, Entry, Failure, ReadOptions, Unparsed, parsed
from spacy_arsum.errors import ArsumError, InputError, one_line
from spacy_arsum.readers.limits import MAX_TEXT_BYTES, read_within


class LazyReader(ABC):
    """A reader that can leave the parsing of each document for later."""

    suffixes: Sequence[str]

    @abstractmethod
    def scan(self, path: Path, options: ReadOptions) -> Iterator[Entry]: ...

    def __call__(self, path: Path, options: ReadOptions) -> Iterator[Document | Failure]:
        return map(parsed, self.scan(path, options))


class FileReader(LazyReader):
    """A reader of a format in which a file is one document."""

    max_bytes = MAX_TEXT_BYTES

    @abstractmethod
    def parse(self, data: bytes, options: ReadOptions) -> Document: ...

    def scan(self, path: Path, options: ReadOptions) -> Iterator[Entry]:
        with path.open("rb") as stream:
            data = read_within(stream, self.max_bytes)
        yield Unparsed(id=str(path), size=len(data), parser=partial(self.parse, data, options))


@contextmanager
def parsing(kind: str, extra: str = "formats") -> Iterator[None]:
    """Around an optional library: turns its absence or its errors into an `InputError`."""
    try:
        yield
    except ArsumError:
        raise
    except ImportError as error:
        raise InputError(
            f"reading {kind} needs {error.name or error}: pip install 'spacy-arsum[{extra}]'",
            code="missing_reader",
        ) from error
    except Exception as error:
        raise unreadable(kind, one_line(error)) from error


def unreadable(kind: str, cause: str) -> InputError:
    return InputError(
        f"this is not a readable {kind} file: it is damaged, or not what its name says ({cause})",
        code="damaged",
    )
