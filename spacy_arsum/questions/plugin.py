"""Registers the scorers of questions.

Every pipeline imports this package, so its modules reach scipy's only through `import scipy`.
"""

from spacy_arsum import Factories, hookimpl
from spacy_arsum.questions.bm25 import Bm25
from spacy_arsum.questions.scorer import TrainedScorer


@hookimpl
def arsum_scorers() -> Factories:
    return {"arsum.questions.v1": TrainedScorer, "arsum.bm25.v1": Bm25}
