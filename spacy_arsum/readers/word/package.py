"""The parts of a Word file. Namespaces are ignored, as Strict OOXML has its own."""

import posixpath
from typing import Any, NamedTuple
from urllib.parse import unquote
from zipfile import ZipFile

from spacy_arsum.errors import InputError
from spacy_arsum.readers.limits import MAX_WORD_XML_BYTES, too_large


class _Relation(NamedTuple):
    kind: str
    path: str


class Package:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._names = {name.lower(): name for name in archive.namelist()}
        self._root = self._relations("")
        main = next((path for kind, path in self._root.values() if kind == "officeDocument"), None)
        if main is None or name_of(document := self._xml(main)) != "document":
            raise InputError("this archive holds no Word document", code="damaged")
        self.document = document
        self._related = self._relations(main)

    def part(self, *kinds: str) -> Any:
        """The XML of the part of this kind, such as `styles`, or None."""
        relations = (*self._related.values(), *self._root.values())
        return next((self._xml(path) for kind, path in relations if kind in kinds), None)

    def attachment(self, relation: str) -> tuple[str, bytes]:
        """The suffix and content of a file that the document refers to."""
        _, path = self._related.get(relation, ("", ""))
        return posixpath.splitext(path)[1].lower(), self._read(path)

    def _relations(self, path: str) -> dict[str, _Relation]:
        """What a part refers to, by id."""
        folder, name = posixpath.split(path)
        found = self._xml(posixpath.join(folder, "_rels", f"{name}.rels"))
        return {
            one.get("Id"): _Relation(
                one.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join("/", folder, one.get("Target", "")))[1:],
            )
            for one in (() if found is None else found)
        }

    def _xml(self, path: str) -> Any:
        from lxml import etree  # type: ignore[attr-defined, unused-ignore]  # Compiled; no stubs.

        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        return etree.fromstring(data, parser) if (data := self._read(path)) else None

    def _read(self, path: str) -> bytes:
        name = self._names.get(path.lower()) or self._names.get(unquote(path).lower())
        if name and self._archive.getinfo(name).file_size > MAX_WORD_XML_BYTES:
            raise too_large("the unpacked size", MAX_WORD_XML_BYTES)
        return self._archive.read(name) if name else b""


def name_of(element: Any) -> str:
    return "" if element is None else str(element.tag).rpartition("}")[2]


def attribute(element: Any, name: str = "val") -> str | None:
    for key, text in () if element is None else element.items():
        if key.rpartition("}")[2] == name:
            return str(text)
    return None


def child(element: Any, *path: str) -> Any:
    """The first element down this path of names, or None."""
    for name in path:
        element = None if element is None else next(element.iterchildren("{*}" + name), None)
    return element


def children(element: Any, name: str) -> list[Any]:
    return [] if element is None else list(element.iterchildren("{*}" + name))
