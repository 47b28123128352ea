"""Fetches Wikipedia articles through the MediaWiki Action API."""

from spacy_arsum.wikipedia.articles import Ambiguous, Missing, NoArticle, Wikipedia, preset_for
from spacy_arsum.wikipedia.client import Throttled, Unavailable
from spacy_arsum.wikipedia.titles import edition_for, page_name

__all__ = [
    "Ambiguous",
    "Missing",
    "NoArticle",
    "Throttled",
    "Unavailable",
    "Wikipedia",
    "edition_for",
    "page_name",
    "preset_for",
]
