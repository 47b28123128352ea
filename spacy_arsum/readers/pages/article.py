"""Finds the article in a page.

trafilatura takes the first container that looks like an article's body, and none of its settings
makes it look further. So it misses a lead above that container, and the rest of a body that an
advertisement splits. Both are put back here, from where its paragraphs stand in the page.
"""

import re
import warnings
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import cache
from importlib import import_module
from itertools import takewhile
from typing import Any, NamedTuple

from spacy_arsum.documents import Document
from spacy_arsum.errors import InputError
from spacy_arsum.readers.blocks import Block, assemble
from spacy_arsum.readers.markup import keep_what_is_shown, placed_blocks, tree_blocks

_PARAGRAPH_MARK = "\N{PARAGRAPHOS}"
_NOT_A_LETTER = re.compile(r"\W+")
_WORD = re.compile(r"[^\W\d]\S*")
_SENTENCE_END = re.compile(r"[.!?…\N{ARABIC QUESTION MARK}]\W{0,4}$")
_FURNITURE_TAGS = {"aside", "footer", "figure", "figcaption", "form", "button", "a", "article"}
_FURNITURE_NAMES = re.compile(
    r"comment|related|recommend|sidebar|widget|caption|credit|byline|author|share|social|promo"
    r"|newsletter|subscri|cookie|consent|footer|copyright|disclaimer|sponsor|advert|banner"
    r"|\bads?\b|popular|trending|ticker|breaking",
    re.IGNORECASE,
)
_LEAD_NAMES = re.compile(r"\blead|lede|standfirst|intro|summary|excerpt|spot|\bdek", re.IGNORECASE)
_NOTICE_LINKS = re.compile(r"(?:^|/)(?:privacy|terms|cookies?)[\w-]*(?:\.\w+|/)?$", re.IGNORECASE)
_LEAST_PROSE_WORDS = 8
_MOST_LINKED = 0.5


class _Placed(NamedTuple):
    """A block of the page. Its `key` is the same however trafilatura has spaced it."""

    element: Any
    block: Block
    key: str


def page_document(tree: Any) -> Document:
    trafilatura = _trafilatura()
    for element in tree.xpath("//nav"):
        element.drop_tree()
    title = trafilatura.metadata.extract_title(tree)
    keep_what_is_shown(tree)
    _drop_legal_notices(tree)
    _mark_paragraph_breaks(tree)
    page = [_Placed(element, block, _key(block.text)) for element, block in placed_blocks(tree)]
    options = trafilatura.settings.Extractor(comments=False)
    # If the article is shorter than this, trafilatura gives all the words of the page instead.
    length = sum(len(placed.block.text.strip()) for placed in page)
    options.min_extracted_size = min(options.min_extracted_size, length // 3)
    found = trafilatura.bare_extraction(deepcopy(tree), options=options)
    blocks = _completed(list(tree_blocks(found.body)), page, _key(title or "")) if found else ()
    document = assemble(map(_finished, blocks), title)
    if not document.text:
        raise InputError(
            "the page has no article text; it may need JavaScript to show one",
            code="no_article_text",
        )
    return document


def _finished(block: Block) -> Block:
    """News sites set a lead paragraph in heading tags, for their size."""
    is_lead = _is_long(block) and block.text.rstrip().endswith(".")
    return Block(block.text.replace(_PARAGRAPH_MARK, "\n\n"), 0 if is_lead else block.level)


def _drop_legal_notices(tree: Any) -> None:
    """A small box of its own that links to the site's terms or privacy policy is not the story."""
    for link in tree.xpath("//p//a[starts-with(@href, '/')]"):
        box = next(link.iterancestors("p")).getparent() if _is_notice_link(link) else None
        if box is not None and len(box) <= 2 and box.xpath("preceding-sibling::p[3]"):
            box.drop_tree()


def _is_notice_link(link: Any) -> bool:
    return _NOTICE_LINKS.search(link.get("href")[-100:]) is not None


def _mark_paragraph_breaks(tree: Any) -> None:
    """Many sites part paragraphs with two line breaks, which trafilatura would merge into one."""
    for second in tree.iter("br"):
        first = second.getprevious()
        if first is not None and first.tag == "br" and not (first.tail or "").strip():
            second.tail = _PARAGRAPH_MARK + (second.tail or "")


def _completed(found: Sequence[Block], page: Sequence[_Placed], title: str) -> list[Block]:
    """The blocks that trafilatura found and those that it missed, in the order of the page."""
    positions = _positions(found, page)
    taken = {position for position in positions if position is not None}
    if not taken:
        return list(found)
    sizes: Counter[Any] = Counter()
    for position in taken:
        sizes[page[position].element.getparent()] += len(page[position].key)
    body = sizes.most_common(1)[0][0]
    first = min(i for i in taken if page[i].element.getparent() is body)
    above = [i for i in range(first) if page[i].block.level == 1 or page[i].key == title]
    ordered, latest = [], above[0] if above else -1
    for block, place in zip(found, positions, strict=True):
        latest = latest if place is None else place
        # Finding little in that container, it takes any paragraph, even from above the headline.
        if not (above and page[above[0]].key == title and latest < above[0]):
            ordered.append((latest, block))
    seen = "".join(_key(block.text) for block in found)
    candidates = (
        () if body is None else _missed(page, body, above[-1] + 1 if above else first, taken)
    )
    missed = (i for i in candidates if page[i].key not in seen)
    ordered += {page[i].key: (i, page[i].block) for i in missed}.values()
    return [block for _, block in sorted(ordered, key=lambda pair: pair[0])]


def _positions(found: Sequence[Block], page: Sequence[_Placed]) -> list[int | None]:
    """Where each block stands in the page. Teasers repeat a text, so take the nearest copy."""
    places: dict[str, list[int]] = {}
    for position, placed in enumerate(page):
        places.setdefault(placed.key, []).append(position)
    copies = [places.get(_key(block.text), []) for block in found]
    latest = next((one[0] for one in copies if len(one) == 1), 0)
    positions: list[int | None] = []
    for candidates in copies:
        after = bisect_right(candidates, latest)
        near = candidates[max(after - 1, 0) : after + 1]
        positions.append(min(reversed(near), key=lambda i: abs(i - latest - 1), default=None))
        latest = positions[-1] or latest
    return positions


def _missed(page: Sequence[_Placed], body: Any, start: int, taken: set[int]) -> Iterator[int]:
    """The positions from `start` on of a lead above the body, and of further parts of the body."""
    first = min(i for i in taken if page[i].element.getparent() is body)
    around = {body, *body.iterancestors()}
    story = next((e for e in (body, *body.iterancestors()) if e.tag == "article"), None)
    last = max(taken)
    for position in range(start, len(page)):
        element, block, _ = page[position]
        if block.level == 1 and position > last:
            return  # Sites that scroll without end append other articles.
        if position in taken or _is_furniture(element, around):
            continue
        container = element.getparent()
        if container is body or container is None:
            is_missed = position < first and _is_prose(block)
        elif position < first:
            is_lead = _LEAD_NAMES.search(_names(element) + _names(container))
            is_missed = _is_prose(block) or bool(is_lead and _is_long(block))
        else:
            is_alike = _is_alike(container, body) or _is_alike(element, body)
            is_inside = element.tag == "p" and story in element.iterancestors("article")
            is_missed = is_alike or (is_inside and _is_prose(block))
        if is_missed and not _is_mostly_links(element):
            yield position


def _is_alike(container: Any, body: Any) -> bool:
    """Whether a container is another part of the body: `article-body` or `article-body-2`."""
    if container is body or container.tag != body.tag:
        return False
    ours, theirs = (one.get("class") or one.get("itemprop") or "" for one in (body, container))
    if not ours:
        parents = container.getparent(), body.getparent()
        return not theirs and None not in parents and _is_alike(*parents)
    return bool(theirs) and theirs.startswith(ours)


def _is_furniture(element: Any, around: set[Any]) -> bool:
    """Judged by the elements that it does not share with the article's body."""
    for own in takewhile(lambda one: one not in around, (element, *element.iterancestors())):
        if own.tag in _FURNITURE_TAGS or _FURNITURE_NAMES.search(_names(own)):
            return True
    return False


def _is_prose(block: Block) -> bool:
    return _is_long(block) and _SENTENCE_END.search(block.text.strip()[-20:]) is not None


def _is_long(block: Block) -> bool:
    return len(_WORD.findall(block.text)) >= _LEAST_PROSE_WORDS


def _is_mostly_links(element: Any) -> bool:
    linked = sum(len(link.text_content()) for link in element.iter("a"))
    return linked > _MOST_LINKED * len(element.text_content())


def _names(element: Any) -> str:
    return f" {element.get('class', '')} {element.get('id', '')}".replace("_", " ")


def _key(text: str) -> str:
    return _NOT_A_LETTER.sub("", text)


@cache
def _trafilatura() -> Any:
    # It warns that it cannot download through a SOCKS proxy; we download nothing.
    with warnings.catch_warnings(action="ignore"):
        return import_module("trafilatura")
