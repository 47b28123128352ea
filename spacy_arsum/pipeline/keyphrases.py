"""The stage that finds keyphrases."""

import math
from collections.abc import Iterable
from itertools import accumulate, chain, islice, pairwise

import numpy as np

from spacy_arsum.analysis.article import Article
from spacy_arsum.analysis.batch import Batch
from spacy_arsum.analysis.state import Entry
from spacy_arsum.errors import ConfigError, PluginError
from spacy_arsum.keyphrases.wording import wordings
from spacy_arsum.pipeline.stage import Stage
from spacy_arsum.protocols import Indices, Phrase
from spacy_arsum_factories import KeyphrasesSettings


class KeyphrasesStage(Stage[KeyphrasesSettings]):
    factory = "arsum_keyphrases"

    def configure(self, settings: KeyphrasesSettings) -> None:
        self.extractor = self.part("extractor", settings.extractor, "keyphrases")
        if settings.count < 1:
            raise ConfigError(f"the count of keyphrases must be 1 or more, not {settings.count}")

    def entries(self, batch: Batch) -> list[Entry]:
        article = batch.article(self.name)
        with self.extractor.naming_errors():
            found = [list(islice(one, self.settings.count)) for one in self._extract(article)]
            pairs = zip(found, article.words.by_document.slices, strict=True)
            places = [self._places(phrase, words) for phrases, words in pairs for phrase in phrases]
        lengths = [int(phrase.length) for phrase in chain(*found)]
        scores = [float(phrase.score) for phrase in chain(*found)]
        texts, spans = wordings(article, places, lengths), _spans(article, places, lengths)
        return [
            {
                "texts": texts[first:after],
                "scores": scores[first:after],
                "spans": spans[first:after],
            }
            for first, after in pairwise(accumulate(map(len, found), initial=0))
        ]

    def _extract(self, article: Article) -> Iterable[Iterable[Phrase]]:
        """The phrases of each document, with places counted from its own first word."""
        if hasattr(self.extractor, "by_document") and article.by_document.sizes.all():
            return list(self.extractor.by_document(article))
        return (self.extractor(one) if len(one) else () for one in article.split())

    def _places(self, phrase: Phrase, words: slice) -> list[int]:
        """Where a phrase starts among the batch's words, once it is known to be sound."""
        if not isinstance(phrase, Phrase):
            raise PluginError(f"{self.extractor} must yield Phrase, not {type(phrase).__name__}")
        first, length = words.start, int(phrase.length)
        places = [first + place for place in np.asarray(phrase.starts).tolist()]
        if not places or length < 1 or min(places) < first or max(places) + length > words.stop:
            raise PluginError(f"{self.extractor} returned a phrase that is not in the article")
        if not math.isfinite(phrase.score):
            raise PluginError(f"{self.extractor} returned a score that is not finite")
        return places


def _spans(article: Article, places: list[list[int]], lengths: list[int]) -> list[Indices]:
    """For each phrase, the characters of its document at which it starts and ends in each place."""
    counts = list(map(len, places))
    firsts = np.fromiter(chain(*places), np.intp)
    starts, ends = article.word_offsets
    spans = np.empty((len(firsts), 2), dtype=np.intp)
    spans[:, 0] = starts[firsts]
    spans[:, 1] = ends[firsts + np.array(lengths, dtype=np.intp).repeat(counts) - 1]
    spans -= (article.offsets - article.document_offsets)[article.sentence_of[firsts]]
    return [spans[first:after] for first, after in pairwise(accumulate(counts, initial=0))]
