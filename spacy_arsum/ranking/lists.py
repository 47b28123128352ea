"""Ties the items of a list to the sentence that opens it."""

import numpy as np

from spacy_arsum import Article, Indices


def openers(article: Article) -> Indices:
    """For each sentence, the opener that announces it, or -1.

    An opener with no marked items announces the next sentence. A list within a list is part of it.
    """
    owners = np.full(len(article), -1)
    for opener in article.is_opener.nonzero()[0].tolist():
        if owners[opener] < 0:
            owners[_members(article, opener)] = opener
        elif not article.is_item[opener + 1]:
            owners[opener + 1] = owners[opener]
    return owners


def _members(article: Article, opener: int) -> list[int]:
    is_item, paragraphs, documents = article.is_item, article.paragraphs, article.by_document
    members = [opener + 1]
    if not is_item[opener + 1]:
        return members
    # An opener that is itself an item has its list end where the outer one goes on.
    outer = _numbering(article, opener) if is_item[opener] else None
    is_nested = outer is not None and outer != _numbering(article, opener + 1)
    for index in range(opener + 2, documents.edges[documents.of[opener] + 1]):
        if not article.is_body[index]:
            break
        if is_item[index]:
            if is_nested and _numbering(article, index) == outer:
                break
            members.append(index)
        elif article.is_opener[index] or paragraphs[index] != paragraphs[members[-1]]:
            break
    return members


def _numbering(article: Article, item: int) -> tuple[bool, bool]:
    start = article.offsets[item, 0]
    mark = article.text[start : start + 2].lstrip("(")[:1]
    return mark.isdecimal(), mark.isalpha()
