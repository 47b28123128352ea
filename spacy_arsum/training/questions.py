"""Fits a pipeline's scorer to question sets."""

from collections.abc import Sequence

from spacy.language import Language

from spacy_arsum.analysis.batch import Batch
from spacy_arsum.index.search import ranker_of
from spacy_arsum.pipeline.runner import StrictRunner, without_failures
from spacy_arsum.protocols import Lesson, Trainable
from spacy_arsum.training.corpus import Outcome
from spacy_arsum.training.data import LabelledDocument


def lessons_of(nlp: Language, documents: Sequence[LabelledDocument]) -> list[Lesson]:
    def articles(batch: Batch) -> list[Lesson]:
        return [Lesson(article=article) for article in batch.article("a scorer").split()]

    analysed = without_failures(StrictRunner(nlp, ranks=False).map(articles, documents))
    return [
        Lesson(article=lesson.article, source=document.source, questions=document.questions)
        for lesson, document in zip(analysed, documents, strict=True)
    ]


def fit_scorer(nlp: Language, lessons: Sequence[Lesson], outcome: Outcome) -> None:
    """Fit it from scratch, if it learns, and add it to the outcome."""
    stage = ranker_of(nlp)
    if isinstance(stage.scorer.strategy, Trainable):
        is_fitted = stage.fit_scorer(lessons)
        (outcome.fitted if is_fitted else outcome.kept).append(f"{stage.name}.scorer")
