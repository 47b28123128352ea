"""Registers the learned rankers."""

from spacy_arsum import Factories, hookimpl
from spacy_arsum.ranking.learned.classifier import Classifier
from spacy_arsum.ranking.learned.linear import LearnedSum


@hookimpl
def arsum_rankers() -> Factories:
    return {"arsum.classifier.v1": Classifier, "arsum.learned_sum.v1": LearnedSum}
