"""Wikitext, the source of a Wikipedia article."""

import re
from collections.abc import Iterator
from typing import Any

from spacy_arsum.documents import Document, ReadOptions
from spacy_arsum.readers.base import FileReader, parsing
from spacy_arsum.readers.blocks import Block
from spacy_arsum.readers.decoding import decode
from spacy_arsum.readers.superscripts import CONVERTERS
from spacy_arsum.readers.wikipedia.article import (
    HOLE,
    LINK_END,
    LINK_START,
    PLAIN_FORMULA,
    article_document,
    names,
)
from spacy_arsum.readers.wikipedia.templates import template_text

_DROPPED_TAGS = {
    *("ref", "references", "table", "gallery", "imagemap", "timeline", "score"),
    *("syntaxhighlight", "source", "pre", "graph", "mapframe", "templatestyles", "includeonly"),
}
_FORMULA_TAGS = {"math", "chem", "ce"}
_LIST_TAGS = {"li", "dd", "dt"}
_ITEM = "\ufdd2"
"""A noncharacter that marks the start of a list item."""
_HEADING = re.compile(r"(={1,6})(.+?)\1\s*")
_LEFTOVERS = re.compile(r"'{2,}|__\w+__")
_LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(-[a-z]+)*")
_UNKNOWN = "\ufdd5"
"""A noncharacter that marks an unknown template or a formula. In a sentence, it becomes a HOLE."""
# Boxes and banners stand on lines of their own or before the bold subject, and notes after a stop.
_OUTSIDE_SENTENCES = re.compile(
    rf"^[ \t{_UNKNOWN}]++(?=$|''')|(?<=[.!?\N{{ARABIC QUESTION MARK}}]){_UNKNOWN}++"
    rf"|(?<=[.!?\N{{ARABIC QUESTION MARK}}])[ {_UNKNOWN}]++$",
    re.MULTILINE,
)


class WikitextReader(FileReader):
    """Keeps prose and headings. Boxes, tables, pictures and references go."""

    suffixes = (".wikitext", ".wiki", ".mediawiki")

    def parse(self, data: bytes, options: ReadOptions) -> Document:
        return wikitext_document(decode(data, options.encoding))


def wikitext_document(source: str, title: str | None = None) -> Document:
    """The prose of an article's source, with its links as concepts."""
    with parsing("wikitext"):
        import mwparserfromhell

        source = re.sub(r"\r\n?", "\n", source).replace("\0", "")  # The parser stops at a NUL.
        # One unclosed italic would otherwise leave the reference or table around it unparsed.
        code = mwparserfromhell.parse(source, skip_style_tags=True)
        text = _OUTSIDE_SENTENCES.sub("", _shown(code)).replace(_UNKNOWN, HOLE)
        return article_document(_blocks(_LEFTOVERS.sub("", text)), title)


def _blocks(text: str) -> Iterator[Block]:
    paragraph: list[str] = []
    for line in text.split("\n"):
        heading = _HEADING.fullmatch(line)
        if heading or line.startswith(_ITEM) or not line.strip():
            yield Block(" ".join(paragraph))
            paragraph = []
            yield Block(heading[2], len(heading[1])) if heading else Block(line.replace(_ITEM, " "))
        else:
            paragraph.append(line.replace(_ITEM, " "))
    yield Block(" ".join(paragraph))


def _shown(code: Any) -> str:
    return "" if code is None else "".join(map(_shown_node, code.nodes))


def _shown_node(node: Any) -> str:
    match type(node).__name__:
        case "Text":
            return str(node)
        case "HTMLEntity":
            return str(node.normalize())
        case "Heading":
            return f"{'=' * node.level}{_shown(node.title)}{'=' * node.level}"
        case "Wikilink":
            return _shown_link(node)
        case "ExternalLink":
            return _shown(node.title)
        case "Template":
            name = _shown(node.name)
            text = template_text(name, {str(p.name).strip(): p.value for p in node.params}, _shown)
            if text is None:  # One that takes several lines is a box.
                return "" if "\n" in str(node) else _UNKNOWN
            return text
        case "Tag":
            return _shown_tag(str(node.tag).lower(), node.contents)
    return ""


def _shown_tag(name: str, contents: Any) -> str:
    if name in _DROPPED_TAGS:
        return ""
    if name in _FORMULA_TAGS:
        formula = str(contents or "").strip()
        return formula if PLAIN_FORMULA.fullmatch(formula) else _UNKNOWN
    if name in CONVERTERS:
        return CONVERTERS[name](_shown(contents))
    return (_ITEM if name in _LIST_TAGS else " " if name == "br" else "") + _shown(contents)


def _shown_link(link: Any) -> str:
    target = _shown(link.title).strip()
    prefix, colon, rest = target.partition(":")
    words = _shown(link.text) or target.lstrip(":")
    if not colon or (rest.startswith(" ") and prefix.lower() not in names("hidden_namespaces")):
        return f"{LINK_START}{words}{LINK_END}"
    is_hidden = prefix.strip().lower() in names("hidden_namespaces")
    is_translation = _LANGUAGE_CODE.fullmatch(prefix) and not link.text
    return "" if is_hidden or is_translation else words
