"""From a path to its documents: which files, in which order, and through which reader."""

import sys
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from spacy_arsum.config import registry
from spacy_arsum.documents import Document, Entry, Failure, ReadOptions, parsed
from spacy_arsum.errors import ConfigError, InputError, one_line
from spacy_arsum.protocols import Reader
from spacy_arsum.readers.base import LazyReader
from spacy_arsum.readers.decoding import OPENERS, check_encoding
from spacy_arsum.readers.limits import MAX_TEXT_BYTES, read_within
from spacy_arsum.readers.text import TextReader

STANDARD_INPUT = Path("-")
JOB_NOTE_SUFFIX = ".arsum-job"
DEFAULTS = ReadOptions()
_SYSTEM_PREFIXES = (".", "~$")
_SYSTEM_NAMES = {"thumbs.db", "desktop.ini", "__macosx"}


def read(path: Path, options: ReadOptions = DEFAULTS) -> Iterator[Document | Failure]:
    """The documents of a file, of a folder and those below it, or of standard input (`-`).

    A bad row, or a bad file in a folder, gives a `Failure`. A lone file that cannot be read at
    all raises `InputError`.
    """
    for entry in scan(path, options):
        document = parsed(entry)
        if isinstance(document, Failure) and document.id == str(path) and not path.is_dir():
            raise InputError(f"{path}: {document.error}")
        yield document


def scan(path: Path, options: ReadOptions, *, ignore: Collection[Path] = ()) -> Iterator[Entry]:
    """As `read`, but documents in markup are left unparsed."""
    if options.encoding:
        check_encoding(options.encoding)
    readers = _readers()
    try:
        if path == STANDARD_INPUT:
            data = read_within(sys.stdin.buffer, MAX_TEXT_BYTES)
            yield replace(TextReader().parse(data, options), id=str(path))
        elif path.is_dir():
            yield from _scan_folder(path, options, readers, ignore)
        else:
            path.stat()  # That a file is missing matters more than its format.
            yield from _scan_file(path, options, readers)
    except ConfigError:
        raise
    except Exception as error:
        raise InputError(f"{path}: {_cause(error)}") from error


def files_under(folder: Path, ignore: Collection[Path] = ()) -> Iterator[Path]:
    """Every file that a user put there, ordered by name. A folder that is locked counts as one."""
    ignored = {(path.parent.resolve(), path.name) for path in ignore}

    def walk(folder: Path, above: tuple[Path, ...]) -> Iterator[Path]:
        real = folder.resolve()
        if real in above:  # A link back up the tree.
            return
        try:
            names = sorted(path.name for path in folder.iterdir())
        except OSError:
            yield folder
            return
        for name in names:
            if _is_kept_by_a_program(name):
                continue
            path = folder / name
            if not _is_folder(path):
                if (real, name) not in ignored:
                    yield path
            elif not _holds_page_assets(path):
                yield from walk(path, (*above, real))

    return walk(folder, ())


def _is_kept_by_a_program(name: str) -> bool:
    is_system = name.startswith(_SYSTEM_PREFIXES) or name.lower() in _SYSTEM_NAMES
    return is_system or name.endswith(JOB_NOTE_SUFFIX)


def _is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:  # Reading it will report why.
        return False


def _holds_page_assets(folder: Path) -> bool:
    """Browsers save the scripts and pictures of `page.html` in `page_files`."""
    page = folder.name.removesuffix("_files")
    return page != folder.name and any(
        folder.with_name(page + suffix).exists() for suffix in (".html", ".htm")
    )


def _scan_folder(
    folder: Path, options: ReadOptions, readers: dict[str, Reader], ignore: Collection[Path]
) -> Iterator[Entry]:
    name = None
    for path in files_under(folder, ignore):
        name = path.relative_to(folder).as_posix()
        try:
            path.stat()
            if not path.is_file():
                raise InputError("this is neither a regular file nor a folder that can be opened")
            for entry in _scan_file(path, options, readers):
                if entry.id == str(path):
                    yield replace(entry, id=name)
                elif isinstance(entry, Failure):
                    yield replace(entry, error=f"{name}: {entry.error}")
                else:
                    yield entry
        except Exception as error:
            yield Failure(id=name, error=_cause(error))
    if name is None:
        raise InputError("the folder holds no files")


def _scan_file(path: Path, options: ReadOptions, readers: dict[str, Reader]) -> Iterator[Entry]:
    reader = _reader_of(path, readers)
    return reader.scan(path, options) if isinstance(reader, LazyReader) else reader(path, options)


def _readers() -> dict[str, Reader]:
    """The reader of each suffix. A plugin's takes the place of ours."""
    factories = registry.parts("readers")
    names = sorted(factories, key=lambda name: (not name.startswith("arsum."), name))
    readers = [factories[name]() for name in names]
    return {suffix.lower(): reader for reader in readers for suffix in reader.suffixes}


def _reader_of(path: Path, readers: dict[str, Reader]) -> Reader:
    name = path.name.lower()
    if matches := [suffix for suffix in readers if name.endswith(suffix)]:
        return readers[max(matches, key=len)]
    if not path.suffix[1:].isalnum() or path.suffix[1:].isdigit():  # `notes`, `part.001`
        return TextReader()
    known = " ".join(sorted(suffix for suffix in readers if not suffix.endswith(tuple(OPENERS))))
    raise InputError(f"no reader for the format {path.suffix!r}; save it as one of: {known}")


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return one_line(error)
