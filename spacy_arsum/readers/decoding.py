"""Bytes to text, for whole files and for streams."""

import bz2
import gzip
import io
import lzma
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import chardet

from spacy_arsum.errors import ConfigError, InputError
from spacy_arsum.readers.limits import MAX_TEXT_BYTES, too_large

BOM = "\ufeff"
OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_HEAD = 1024
_BLOCK = 64
_DECLARATION = re.compile(rb"\s*<.*(charset|encoding)", re.IGNORECASE | re.DOTALL)
_LEAST_CONFIDENCE = 0.1
"""One bad byte rules out UTF-8 for chardet, which then names a code page with less than this."""


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of a file, unchanged but for a byte-order mark. The encoding is found if unknown."""
    encoding = encoding or _detect(sample_of_file(io.BytesIO(data)))
    check_encoding(encoding)
    try:
        return data.decode(encoding).removeprefix(BOM)
    except UnicodeDecodeError as error:
        raise InputError(
            undecodable(f"byte {error.start:,}", encoding), code="bad_encoding"
        ) from None


def check_encoding(encoding: str) -> None:
    try:
        "a".encode(encoding)
    except (LookupError, UnicodeError):
        raise ConfigError(
            f"unknown encoding {encoding!r}; try utf-8, utf-16, cp1256, iso-8859-6 or cp1254"
        ) from None


def undecodable(place: str, encoding: str) -> str:
    return f"{place} is not valid {encoding}: the file is damaged, or needs another --encoding"


def or_compressed(*suffixes: str) -> tuple[str, ...]:
    return tuple(suffix + packing for suffix in suffixes for packing in ("", *OPENERS))


def open_bytes(path: Path) -> IO[bytes]:
    stream: IO[bytes] = OPENERS.get(path.suffix.lower(), open)(path, "rb")
    return stream


class DecodedLines:
    """The lines of a file of any size, with their line ends.

    A line that cannot be decoded, or that was cut at the limit, fails only its row: see `check`.
    """

    def __init__(self, stream: IO[bytes], encoding: str) -> None:
        check_encoding(encoding)
        self.encoding = encoding
        self._text = io.TextIOWrapper(stream, self.encoding, "surrogateescape", newline="")

    def __iter__(self) -> Iterator[str]:
        try:
            while line := self._text.readline(MAX_TEXT_BYTES):
                rest = line
                while len(rest) == MAX_TEXT_BYTES and not rest.endswith("\n"):
                    rest = self._text.readline(MAX_TEXT_BYTES)
                # Files that were joined with `cat` have a BOM in the middle, too.
                yield line.removeprefix(BOM)
        except UnicodeError:
            raise InputError(undecodable("the text", self.encoding), code="bad_encoding") from None

    def check(self, text: str, number: int) -> None:
        if len(text) >= MAX_TEXT_BYTES - 1:
            raise too_large(f"line {number}", MAX_TEXT_BYTES)
        try:
            text.encode("utf-16-le")
        except UnicodeEncodeError:
            raise InputError(
                undecodable(f"line {number}", self.encoding), code="bad_encoding"
            ) from None


def sample_of_file(stream: IO[bytes]) -> bytes:
    """The non-ASCII parts. ASCII says nothing of the encoding, and can fill chardet's buffer."""
    head = stream.read(_HEAD)
    # Markup may declare its encoding, and UTF-16 can pass for ASCII but for its zero bytes.
    sample = bytearray(head if _DECLARATION.match(head) or b"\0" in head else b"")
    stream.seek(len(sample))
    while len(sample) <= chardet.DEFAULT_MAX_BYTES and (block := stream.read(_BLOCK)):
        if not block.isascii():
            sample += block
    return bytes(sample) or head


def sample_of_line(stream: IO[bytes]) -> bytes:
    """From the first non-ASCII line alone, so that a damaged later line cannot mislead."""
    while line := stream.readline(MAX_TEXT_BYTES):
        if b"\0" in line:
            return line + stream.read(_HEAD)
        if not line.isascii():
            return sample_of_file(io.BytesIO(line))
    return b""


@contextmanager
def open_lines(
    path: Path, encoding: str | None, sample: Callable[[IO[bytes]], bytes] = sample_of_file
) -> Iterator[DecodedLines]:
    with open_bytes(path) as stream:
        encoding = encoding or _detect(sample(stream))
        stream.seek(0)
        yield DecodedLines(stream, encoding)


def _detect(sample: bytes) -> str:
    found = chardet.detect(sample, prefer_superset=True)
    if found["encoding"] is None:
        raise InputError(
            f"this is a binary file ({found['mime_type']}), not text",
            code="picture" if str(found["mime_type"]).startswith("image/") else "unknown_format",
        )
    # As strict UTF-8, a doubtful file gives an error that names its bad byte, never mojibake.
    return found["encoding"] if found["confidence"] >= _LEAST_CONFIDENCE else "utf-8"
