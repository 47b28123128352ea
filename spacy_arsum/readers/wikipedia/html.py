"""Wikipedia's HTML: a page saved from a browser, or the Parsoid form that its API gives."""

from typing import Any
from urllib.parse import unquote

from spacy_arsum.documents import Document
from spacy_arsum.readers.html_blocks import keep_visible_text, replace_with_text, tree_blocks
from spacy_arsum.readers.wikipedia.article import HOLE, LINK_END, LINK_START, article_document

_CONTENT = "//*[contains(concat(' ', @class, ' '), ' mw-parser-output ')]"
_PARSOID = "/html[contains(@prefix, 'mediawiki.org')]/body"
_DROPPED_TAGS = {"table", "figure", "figcaption", "style", "script", "math", "pre", "nav"}
_DROPPED_CLASSES = {
    *("reference", "references", "reflist", "mw-ref", "mw-references-wrap", "mw-editsection"),
    *("thumb", "gallery", "infobox", "navbox", "sidebar", "toc", "hatnote", "dablink", "rellink"),
    *("noprint", "metadata", "shortdescription", "sistersitebox", "mwe-math-element", "error"),
}


def is_wikipedia(tree: Any) -> bool:
    return bool(tree.xpath(f"{_CONTENT} | {_PARSOID}"))


def wikipedia_tree_document(tree: Any) -> Document:
    """The prose of the page, with its links as concepts."""
    title = tree.xpath("string(//*[@id = 'firstHeading'])") or tree.findtext("head/title")
    # The badges above an article are parser output too.
    content = max(
        tree.xpath(_CONTENT) or [tree.body], key=lambda element: len(element.text_content())
    )
    content.tail = None
    for element in [element for element in content.iterdescendants() if _is_dropped(element)]:
        is_formula = element.tag == "math" or "mwe-math-element" in element.get("class", "")
        replace_with_text(element, HOLE if is_formula else "")
    keep_visible_text(content)
    for link in filter(_is_article_link, list(content.iter("a"))):
        words = link.text_content()
        link.clear(keep_tail=True)
        link.text = f"{LINK_START}{words}{LINK_END}"
    return article_document(tree_blocks(content), title and title.replace("_", " "))


def _is_dropped(element: Any) -> bool:
    return (
        element.tag in _DROPPED_TAGS
        or not _DROPPED_CLASSES.isdisjoint(element.get("class", "").split())
        or element.get("role") in ("note", "navigation")
    )


def _is_article_link(link: Any) -> bool:
    address = unquote(link.get("href", ""))
    if {"external", "extiw"} & set(link.get("class", "").split()):
        return False
    is_internal = link.get("rel") == "mw:WikiLink" or "/wiki/" in address or "redlink=1" in address
    # `Help:Contents` is in another namespace; `Dune:_Part_Two` is an article.
    return is_internal and ":" not in address.rpartition("/")[2].replace(":_", "")
