"""The stage that scores sentences and puts them in the order in which summaries take them."""

from collections.abc import Mapping

import numpy as np
from spacy.tokens import Doc

from spacy_arsum.analysis import state
from spacy_arsum.analysis.article import Article
from spacy_arsum.errors import ConfigError, PluginError
from spacy_arsum.pipeline.stage import Stage, per_sentence
from spacy_arsum.protocols import Additive, Indices, Scores
from spacy_arsum.ranking.candidates import best_first, eligible
from spacy_arsum.ranking.query import query_bonus
from spacy_arsum.results.limits import Limit


class RankerStage(Stage):
    factory = "arsum_ranker"
    main_setting = "ranker"

    def configure(
        self, ranker: object, selector: object = None, unit: str = "ratio", length: float = 0.3
    ) -> None:
        self.ranker = self.part("ranker", ranker, "rankers")
        self.selector = None if selector is None else self.part("selector", selector, "selectors")
        self.limit = Limit(unit, length)
        self._is_additive = isinstance(self.ranker.strategy, Additive)

    def annotate(self, doc: Doc) -> None:
        measured = state.required(doc, "arsum_features", self.name)
        article = Article.of(doc, self.name)
        if len(measured["offsets"]) != len(article):
            raise ConfigError(f"{self.name}: the sentences changed after arsum_features ran")
        scores, contributions = self._scores(measured["features"], len(article))
        query_matched = None
        if str(state.given(doc, "query") or "").strip():
            bonus = query_bonus(article, scores)
            query_matched = bool(bonus.any())
            scores, contributions = scores + bonus, {**contributions, "query": bonus}
        order = best_first(scores)
        taken = self._select(article, scores, eligible(article, order))
        ranks = np.zeros(len(article), dtype=np.intp)
        ranks[taken] = np.arange(1, len(taken) + 1)
        ranks[order[ranks[order] == 0]] = np.arange(len(taken), len(article)) + 1
        entry = {
            "features": next(reversed(state.entries(doc, "arsum_features"))),
            "offsets": article.offsets,
            "words": article.lengths,
            "scores": scores,
            "contributions": contributions,
            "ranks": ranks,
            "selectable": len(taken),
            "unit": self.limit.unit,
            "length": self.limit.value,
            "query_matched": query_matched,
        }
        state.write(doc, self.factory, self.name, entry)

    def _scores(
        self, features: Mapping[str, Scores], count: int
    ) -> tuple[Scores, dict[str, Scores]]:
        if not count:
            return np.zeros(0), {}
        if not self._is_additive:
            return per_sentence(self.ranker, self.ranker(features), count), {}
        with self.ranker.blamed():
            contributions = dict(self.ranker.strategy.contributions(features))
            scores = np.add.reduce(list(contributions.values()))
        return per_sentence(self.ranker, scores, count), contributions

    def _select(self, article: Article, scores: Scores, candidates: Indices) -> Indices:
        if self.selector is None or not len(candidates):
            return candidates
        with self.selector.blamed():
            taken = np.asarray(self.selector(article, scores, candidates), dtype=np.intp)
            distinct = set(taken.tolist())
        if not 0 < len(distinct) == len(taken) or not distinct.issubset(candidates.tolist()):
            raise PluginError(f"{self.selector} must return some of the candidates, each once")
        return taken
