"""A story, and the list of them that a feed becomes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from spacy_arsum.documents import Failure, Id
from spacy_arsum.results.result import Result


@dataclass(frozen=True, kw_only=True)
class Member:
    """One of a story's articles. `source` and `url` come from the document's fields."""

    id: Id
    title: str | None
    source: str | None
    url: str | None


@dataclass(frozen=True, kw_only=True)
class Story(Result):
    """The joint summary of one event's articles, under the most typical one's headline."""

    articles: list[Member]
    """The most typical first."""
    distinct: int
    """The number of articles, with copies counted once."""

    @property
    def members(self) -> list[Id]:
        return [article.id for article in self.articles]

    @property
    def outlets(self) -> list[str]:
        names = (article.source for article in reversed(self.articles) if article.source)
        return sorted({name.casefold(): name for name in names}.values())

    def record(self, document_id: Id | None = None) -> dict[str, Any]:
        """The story as JSON values. By default its id is that of its first member."""
        return super().record(self.members[0] if document_id is None else document_id) | {
            "members": self.members,
            "distinct": self.distinct,
            "outlets": self.outlets,
            "articles": [dict(vars(article)) for article in self.articles],
        }


class Digest(list[Story]):
    """Stories, the most widely carried first. `failures` are the items that are in none."""

    def __init__(self, stories: Iterable[Story] = (), failures: Iterable[Failure] = ()) -> None:
        super().__init__(stories)
        self.failures = list(failures)
