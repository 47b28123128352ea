"""From a title to a document: the article's prose, with its links as concepts."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

from spacy_arsum.documents import Document
from spacy_arsum.errors import Code, ConfigError, InputError, Notice
from spacy_arsum.readers.blocks import Block
from spacy_arsum.readers.wikipedia.article import HOLE, PLAIN_FORMULA, article_document
from spacy_arsum.wikipedia.client import Client, Unavailable
from spacy_arsum.wikipedia.titles import PageName, page_name

NAMED_CHOICES = 8

_LANGUAGE = re.compile(r"[a-z]{2,6}(-[a-z]+)*")
_HEADING = re.compile(r"(={2,6}) (.+) \1")
# An extract prints a formula as indented lines, one for each symbol, and then as TeX.
_FORMULA = re.compile(r"\n  \n(?: {4}.*\n)+  \n?")
_TEX = re.compile(r"\{\\(?:display|text)style (.*)\}")
_QUALIFIER = re.compile(r" \([^()]*\)$")


class NoArticle(InputError):
    """A title that leads to no one article. `choices` are titles that may be meant."""

    def __init__(self, message: str, choices: Sequence[str] = (), **values: Any) -> None:
        self.choices = list(choices)
        named = ", ".join(f'"{choice}"' for choice in choices[:NAMED_CHOICES])
        more = ", ..." if len(choices) > NAMED_CHOICES else ""
        super().__init__(f"{message}; try {named}{more}" if choices else message, **values)


class Missing(NoArticle):
    """No page has this title."""

    code: Code = "missing"


class Ambiguous(NoArticle):
    """The title is that of a disambiguation page."""

    code: Code = "ambiguous"


def preset_for(lang: str, presets: Collection[str]) -> str:
    """The preset that is made for a language's Wikipedia, or else the language's own."""
    return f"{lang}-wikipedia" if f"{lang}-wikipedia" in presets else lang


class Wikipedia(Client):
    """`api_url` is that of `api.php`, with `{lang}` for the language's code."""

    def article(self, title: str, lang: str) -> Document:
        """The article of a title or address, after any redirect. Its id is its address."""
        name = page_name(title)
        lang = name.lang or lang
        if not _LANGUAGE.fullmatch(lang):
            raise ConfigError(f"lang must be a Wikipedia's code, such as ar or tr, not {lang!r}")
        page, links, warning = self._page(name, lang)
        title = page.get("title", name.title or f"?curid={name.page_id}")
        if "invalid" in page:
            message = f'"{title}" is no valid title: {page.get("invalidreason", "")}'
            raise InputError(message, code="bad_title")
        if "missing" in page:
            similar = self._similar(title, lang) if name.title else []
            raise Missing(f'the {lang} Wikipedia has no article "{title}"', similar, lang=lang)
        if "disambiguation" in page.get("pageprops", {}):
            # Such a page also links to the articles that explain its entries.
            links.sort(key=lambda link: _QUALIFIER.sub("", title).lower() not in link.lower())
            raise Ambiguous(f'"{title}" is a disambiguation page', links, lang=lang)
        if "pageid" not in page:
            message = f'"{title}" is a special page or on another wiki, not an article'
            raise InputError(message, code="bad_title")
        if "extract" not in page:
            raise Unavailable("this wiki gives no extracts; it needs the TextExtracts extension")
        document = article_document(_blocks(page["extract"]), title)
        if not document.text:
            raise InputError(f'"{title}" has no prose, only tables or templates', code="no_prose")
        concepts = dict.fromkeys(_QUALIFIER.sub("", link) for link in links)
        if warning:
            notices = [warning, Notice(document.warning)] if document.warning else [warning]
            document = replace(document, warning=Notice.joined(notices))
        address = page.get("fullurl", title)
        return replace(document, id=address, concepts=tuple(concepts))

    def _page(self, name: PageName, lang: str) -> tuple[dict[str, Any], list[str], Notice | None]:
        """What the replies say of the page, the titles that it links to, and any gap in them."""
        replies = self.query(
            lang,
            **({"pageids": name.page_id} if name.page_id else {"titles": name.title}),
            redirects="1",
            prop="extracts|links|pageprops|info",
            explaintext="1",
            exsectionformat="wiki",
            plnamespace="0",
            pllimit="max",
            ppprop="disambiguation",
            inprop="url",
        )
        page: dict[str, Any] = {}
        links: list[str] = []
        try:
            for reply in replies:
                for part in reply.get("pages", {}).values():
                    links += [link["title"] for link in part.get("links", ()) if link["ns"] == 0]
                    page |= part
        except Unavailable as error:
            if "extract" not in page:
                raise
            message = f"the text is whole, but not all its links were fetched: {error}"
            return page, links, Notice(message, code="links_missing")
        return page, links, None

    def _similar(self, title: str, lang: str) -> list[str]:
        """Titles differ by letter case and by hamza; the wiki's search ignores both."""
        try:
            reply = next(self.query(lang, list="search", srsearch=title, srlimit="5", srprop=""))
        except Unavailable:  # Suggestions are optional; the caller reports the missing page.
            return []
        return [hit["title"] for hit in reply.get("search", ())]


def _shown(formula: re.Match[str]) -> str:
    tex = _TEX.search(formula[0])
    return tex[1] if tex and PLAIN_FORMULA.fullmatch(tex[1]) else HOLE


def _blocks(extract: str) -> Iterator[Block]:
    for line in _FORMULA.sub(_shown, extract).split("\n"):
        heading = _HEADING.fullmatch(line.strip())
        yield Block(heading[2], len(heading[1])) if heading else Block(line)
