"""The stage that finds keyphrases."""

import math
from itertools import accumulate, chain, islice, pairwise

import numpy as np
from spacy.tokens import Doc

from spacy_arsum.analysis import state
from spacy_arsum.analysis.article import Article
from spacy_arsum.errors import ConfigError, PluginError
from spacy_arsum.keyphrases.wording import wordings
from spacy_arsum.pipeline.stage import Stage
from spacy_arsum.protocols import Indices, Phrase


class KeyphrasesStage(Stage):
    factory = "arsum_keyphrases"
    main_setting = "extractor"

    def configure(self, extractor: object, count: int = 10) -> None:
        self.extractor = self.part("extractor", extractor, "keyphrases")
        if count < 1:
            raise ConfigError(f"the count of keyphrases must be 1 or more, not {count}")
        self.count = count

    def annotate(self, doc: Doc) -> None:
        article = Article.of(doc, self.name)
        with self.extractor.blamed():
            found = list(islice(self.extractor(article), self.count)) if len(article) else []
            places = [self._places(phrase, len(article.words)) for phrase in found]
        lengths = [int(phrase.length) for phrase in found]
        entry = {
            "texts": wordings(article, places, lengths),
            "scores": [float(phrase.score) for phrase in found],
            "spans": _spans(article, places, lengths),
        }
        state.write(doc, self.factory, self.name, entry)
        article.forget_keyphrases()

    def _places(self, phrase: Phrase, word_count: int) -> list[int]:
        """Where a phrase starts, once it is known to be sound."""
        if not isinstance(phrase, Phrase):
            raise PluginError(f"{self.extractor} must yield Phrase, not {type(phrase).__name__}")
        length = int(phrase.length)
        places: list[int] = np.asarray(phrase.starts).tolist()
        if not places or length < 1 or min(places) < 0 or max(places) + length > word_count:
            raise PluginError(f"{self.extractor} returned a phrase that is not in the article")
        if not math.isfinite(phrase.score):
            raise PluginError(f"{self.extractor} returned a score that is not finite")
        return places


def _spans(article: Article, places: list[list[int]], lengths: list[int]) -> list[Indices]:
    """For each phrase, the characters at which it starts and ends in each place."""
    counts = list(map(len, places))
    firsts = np.fromiter(chain(*places), np.intp)
    starts, ends = article.word_offsets
    spans = np.empty((len(firsts), 2), dtype=np.intp)
    spans[:, 0] = starts[firsts]
    spans[:, 1] = ends[firsts + np.array(lengths, dtype=np.intp).repeat(counts) - 1]
    return [spans[first:after] for first, after in pairwise(accumulate(counts, initial=0))]
