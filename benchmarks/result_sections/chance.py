"""What a random order of sentences scores on EASC."""

import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.result_sections import EASC
from spacy_arsum import Article, Scores
from spacy_arsum.config.registry import register_part
from spacy_arsum.evaluation import Evaluation, evaluate

DRAWS = 10


@dataclass(frozen=True, kw_only=True)
class Shuffle:
    seed: int = 0

    def __call__(self, article: Article) -> Scores:
        generator = np.random.default_rng([self.seed, zlib.crc32(article.text.encode())])
        return generator.random(len(article))


def chance(data: Path, references: str, metric: str) -> Scores:
    """Each document's mean over the draws."""
    scores = _draws(data).table(references=references)
    return np.asarray(np.mean([scores.scores(draw, metric) for draw in scores.baselines], axis=0))


@cache
def _draws(data: Path) -> Evaluation:
    register_part("features", "shuffle.v1", Shuffle)
    feature = "components.arsum_features.features.lead"
    overrides = {f"{feature}.@arsum_features": "shuffle.v1"}
    grid = {f"{feature}.seed": range(DRAWS)}
    return evaluate(data / EASC, "lead", overrides=overrides, grid=grid)
