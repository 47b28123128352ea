"""MediaWiki's XML exports and dumps."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from spacy_arsum.documents import Entry, ReadOptions, Unparsed
from spacy_arsum.errors import InputError
from spacy_arsum.readers.base import LazyReader
from spacy_arsum.readers.decoding import open_lines, or_compressed
from spacy_arsum.readers.wikipedia.wikitext import wikitext_document


class ExportReader(LazyReader):
    """Streams the last revision of each article. Among several, the id is the page's."""

    suffixes = or_compressed(".xml")

    def scan(self, path: Path, options: ReadOptions) -> Iterator[Entry]:
        articles = map(_article, filter(_is_article, _pages(path, options)), count(1))
        first = next(articles, None)
        if first is None:
            raise InputError("the export holds no articles, only redirects or other pages")
        try:
            second = next(articles, None)
        except InputError:
            yield first
            raise
        yield from (first, second) if second else [replace(first, id=str(path))]
        yield from articles


def _article(page: ElementTree.Element, number: int) -> Unparsed:
    revisions = page.findall("{*}revision")
    source = revisions[-1].findtext("{*}text", "") if revisions else ""
    return Unparsed(
        id=int(page.findtext("{*}id") or number),
        size=len(source),
        parser=partial(wikitext_document, source, page.findtext("{*}title")),
    )


def _is_article(page: ElementTree.Element) -> bool:
    return page.findtext("{*}ns", "0").strip() == "0" and page.find("{*}redirect") is None


def _pages(path: Path, options: ReadOptions) -> Iterator[ElementTree.Element]:
    root = None
    for event, element in _events(path, options):
        name = element.tag.rpartition("}")[2]
        if root is None:
            if name != "mediawiki":
                raise InputError(
                    f"the only XML that can be read is a MediaWiki export, not <{name}>",
                    code="unknown_format",
                )
            root = element
        elif event == "end" and name == "page":
            yield element
            root.clear()


def _events(path: Path, options: ReadOptions) -> Iterator[tuple[str, ElementTree.Element]]:
    parser: Any = ElementTree.XMLPullParser(("start", "end"))
    try:
        with open_lines(path, options.encoding) as lines:
            for number, line in enumerate(lines, start=1):
                lines.check(line, number)
                parser.feed(line)
                yield from parser.read_events()
        parser.close()
        yield from parser.read_events()
    except ElementTree.ParseError as error:
        raise InputError(f"the XML is damaged or cut short ({error})", code="damaged") from None
