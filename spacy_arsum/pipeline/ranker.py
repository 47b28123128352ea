"""The stage that scores sentences and puts them in the order in which summaries take them."""

from collections.abc import Mapping

import numpy as np
from spacy.tokens import Doc

from spacy_arsum.analysis.article import Article
from spacy_arsum.analysis.batch import Batch
from spacy_arsum.analysis.docs import DocBatch
from spacy_arsum.analysis.state import Entry, State
from spacy_arsum.errors import ConfigError, PluginError
from spacy_arsum.pipeline.stage import Stage, articles_for, per_sentence
from spacy_arsum.protocols import Additive, Indices, Scores
from spacy_arsum.ranking.candidates import best_first, eligible
from spacy_arsum.ranking.query import query_bonus
from spacy_arsum.results.limits import Limit
from spacy_arsum_factories import RankerSettings


class RankerStage(Stage[RankerSettings]):
    factory = "arsum_ranker"

    def configure(self, settings: RankerSettings) -> None:
        self.ranker = self.part("ranker", settings.ranker, "rankers")
        self.selector = settings.selector and self.part("selector", settings.selector, "selectors")
        self.limit = Limit(settings.unit, settings.length)
        self._is_additive = isinstance(self.ranker.strategy, Additive)

    def entries(self, batch: Batch) -> list[Entry]:
        for item in batch.items:
            item.state.required("arsum_features", self.name)
        article = batch.article(self.name)
        documents, entries = article.by_document, []
        for index, (item, span) in enumerate(zip(batch.items, documents.slices, strict=True)):
            entries.append(entry := self._scored(item.state, article.document_offsets[span]))
            if str(item.query or "").strip():
                bonus = query_bonus(article.split()[index], entry["scores"])
                entry["scores"] = entry["scores"] + bonus
                entry["contributions"]["query"], entry["query_matched"] = bonus, bool(bonus.any())
        scores = np.concatenate([entry["scores"] for entry in entries])
        order = documents.grouped(best_first(scores))
        taken = self._select(article, scores, eligible(article, order))
        is_left = np.ones(len(article), dtype=bool)
        is_left[taken] = False
        ranks = np.empty(len(article), dtype=np.intp)
        ranks[documents.grouped(np.concatenate((taken, order[is_left[order]])))] = (
            documents.places + 1
        )
        counts = np.bincount(documents.of[taken], minlength=len(documents)).tolist()
        for entry, span, count in zip(entries, documents.slices, counts, strict=True):
            entry.update(words=article.lengths[span], ranks=ranks[span], selectable=count)
        return entries

    def annotate_docs(self, batch: DocBatch) -> list[Doc]:
        docs = super().annotate_docs(batch)
        batch.release()  # No stage follows, and the arrays would live as long as the Docs.
        return docs

    def _scored(self, state: State, offsets: Indices) -> Entry:
        name, measured = next(reversed(state.entries("arsum_features").items()))
        if measured["offsets"].tobytes() != offsets.tobytes():
            raise ConfigError(f"{self.name}: the sentences changed after arsum_features ran")
        scores, contributions = self._scores(measured["features"], len(offsets))
        return {
            "features": name,
            "offsets": offsets,
            "scores": scores,
            "contributions": contributions,
            "unit": self.limit.unit,
            "length": self.limit.value,
            "query_matched": None,
        }

    def _scores(
        self, features: Mapping[str, Scores], count: int
    ) -> tuple[Scores, dict[str, Scores]]:
        if not count:
            return np.zeros(0), {}
        if not self._is_additive:
            return per_sentence(self.ranker, self.ranker(features), count), {}
        with self.ranker.naming_errors():
            contributions = dict(self.ranker.strategy.contributions(features))
            scores = np.add.reduce(list(contributions.values()))
        return per_sentence(self.ranker, scores, count), contributions

    def _select(self, article: Article, scores: Scores, candidates: Indices) -> Indices:
        """`candidates` and the result go document by document."""
        if not self.selector or not len(candidates):
            return candidates
        taken, first = [], 0
        for one in filter(len, articles_for(self.selector, article)):
            after = first + len(one)
            own = candidates[(first <= candidates) & (candidates < after)] - first
            taken.append(self._select_in(one, scores[first:after], own) + first)
            first = after
        return np.concatenate(taken)

    def _select_in(self, article: Article, scores: Scores, candidates: Indices) -> Indices:
        offered = candidates.tolist()
        with self.selector.naming_errors():
            taken = np.asarray(self.selector(article, scores, candidates), dtype=np.intp)
            distinct = set(taken.tolist())
        is_sound = len(distinct) == len(taken) and distinct.issubset(offered)
        if not is_sound or len({*article.by_document.of[taken].tolist()}) < len(
            article.by_document
        ):
            raise PluginError(f"{self.selector} must return some of the candidates, each once")
        return taken
