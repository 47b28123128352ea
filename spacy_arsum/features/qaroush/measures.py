"""The quantities from which both of the paper's methods build their features."""

import numpy as np

from spacy_arsum import Article, Indices, Mask, Scores, among, run_starts, unit_rows


def keyphrase_frequencies(article: Article) -> Scores:
    """KPF of each keyphrase: the sentences that hold it, over the number of keyphrases."""
    holders = article.keyphrase_matrix.sum(axis=1)
    return np.asarray(holders / max(len(holders), 1))


def proper_names(article: Article) -> list[bool]:
    """For each keyphrase, whether the tagger finds a name in most of its occurrences."""
    names, found = article.words.tagged("PROPN").tobytes(), []
    for _, length, starts in article.keyphrases:
        named = [start for start in starts.tolist() if any(names[start : start + length])]
        found.append(2 * len(named) > len(starts))
    return found


def paragraph_places(article: Article) -> tuple[Indices, Indices, Mask]:
    """Each sentence's paragraph and its place there, both from 1, and if it is first or last.

    Headings are not counted as paragraphs.
    """
    opens = run_starts(article.paragraphs)[:-1]
    index = np.arange(len(article))
    place = index - np.maximum.accumulate(index * opens) + 1
    documents = article.by_document
    paragraph = documents.count_so_far(opens & ~article.is_heading)
    last = documents.spread(documents.max(paragraph))
    return paragraph, place, (paragraph == 1) | (paragraph == last)


def locations(article: Article) -> Scores:
    """Equation 2, which several features share."""
    paragraph, place, is_outer = paragraph_places(article)
    opening = np.where(paragraph == 1, 3, np.where(is_outer, 2, 1))
    later = 1 / np.sqrt(np.where(is_outer, place, place + paragraph**2))
    return np.where(article.is_heading, 0.0, np.where(place == 1, opening, later))


def title_cosines(article: Article) -> Scores:
    """Equation 4, over the article's terms: the paper's vectors have no other dimensions."""
    terms, title = article.terms(), article.title
    if not len(title):
        return np.zeros(len(article))
    keys = title.keys(article.term)[~title.is_stop]
    columns = terms.keys.searchsorted(keys[among(keys, terms.keys)])
    columns, counts = np.unique(columns, return_counts=True)
    vector = np.zeros(terms.shape[1])
    vector[columns] = (1 + np.log(counts)) * article.isf[columns]
    if not vector.any():
        return np.zeros(len(article))
    return np.asarray(unit_rows(article.vectors) @ (vector / np.linalg.norm(vector)))


def title_keyphrase_counts(article: Article) -> Scores:
    """For each sentence, how many of its keyphrases are in the title too."""
    if not len(article.title):
        return np.zeros(len(article))
    title, stems = article.title.keys("stem").tolist(), article.words.keys("stem")
    in_title = []
    for _, length, starts in article.keyphrases:
        phrase = stems[starts[0] : starts[0] + length].tolist()
        in_title.append(any(title[i : i + length] == phrase for i in range(len(title))))
    return np.asarray(np.array(in_title, dtype=float) @ article.keyphrase_matrix)


def is_length_outlier(article: Article) -> Mask:
    lengths = np.sort(article.lengths)
    # The same as `np.percentile`, which takes ten times as long.
    low, high = np.interp([0.25, 0.75], np.linspace(0, 1, len(lengths)), lengths)
    reach = 1.5 * (high - low)
    return np.asarray((article.lengths < low - reach) | (article.lengths > high + reach))


def weak_words(article: Article) -> tuple[Mask, Scores]:
    """Whether a weak phrase opens each sentence, and equation 10 for the others in it."""
    starts = article.find("weak")
    is_opening = article.first_words[article.sentence_of[starts]] == starts
    opens = article.count(starts[is_opening]) > 0
    return opens, article.count(starts[~is_opening]) / article.lengths
