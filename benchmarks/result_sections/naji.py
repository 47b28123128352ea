"""Naji et al.: three algorithms under eight choices of preprocessing."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.result_sections import EASC, FOLDS, PUBLISHED
from benchmarks.result_sections.chance import chance
from benchmarks.result_sections.markdown import table, tested, verdict
from spacy_arsum.evaluation import Difference, System, Table, evaluate

ALGORITHMS = ("textrank", "lexrank", "lsa")
ROWS = tuple(PUBLISHED["naji"]["bleu"])
STEPS = {"NR": "normalization", "SW": "stop word removal", "ST": "stemming"}
METRICS = {"rouge1_recall": "ROUGE-1 recall", "bleu": "BLEU"}


def preprocessing(data: Path) -> Iterator[str]:
    systems = [_system(algorithm, row) for algorithm in ALGORITHMS for row in ROWS]
    scores = evaluate(data / EASC, systems, folds=FOLDS).table(references="summaries")
    yield "## Naji et al."
    yield """The TF-IDF grid against five references, with the published figure in brackets. NR is
        normalization, SW stop word removal and ST stemming. The corpus IDF and stop list are
        cross-validated. The paper does not state its summaries' length."""
    for metric, name in METRICS.items():
        rows = [[row, *_cells(scores, row, metric)] for row in ROWS]
        yield table([name, *(f"`{algorithm}`" for algorithm in ALGORITHMS)], rows)
        yield f"""Lead has {scores.estimate("Lead", metric).mean:.3f}, and a random order
            {chance(data, "summaries", metric).mean():.3f}."""
    yield """What each step adds to ROUGE-1 recall, as a mean over the three algorithms and all
        choices of the other two steps:"""
    rows = []
    for step, name in STEPS.items():
        gain, claimed = _effect(scores, step)
        rows.append([name, f"{claimed:+.3f}", tested(gain), verdict(gain)])
    yield table(["step", "published", "ours", "the claim that it helps"], rows)


def _system(algorithm: str, row: str) -> System:
    switches = {
        "NR": ("arsum_normalizer.normalizer.@arsum_normalizers", "arsum.none.v1"),
        "SW": (f"arsum_features.features.{algorithm}.representation.stop_words", "kept"),
        "ST": ("arsum_stemmer.term", "surface"),
    }
    off = {f"components.{key}": value for step, (key, value) in switches.items() if step not in row}
    return System(f"{algorithm} {row}", algorithm, off)


def _cells(scores: Table, row: str, metric: str) -> Iterator[str]:
    for algorithm, theirs in zip(ALGORITHMS, PUBLISHED["naji"][metric][row], strict=True):
        yield f"{scores.estimate(f'{algorithm} {row}', metric).mean:.3f} ({theirs:.3f})"


def _effect(scores: Table, step: str) -> tuple[Difference, float]:
    """Our gain from a step, and the paper's."""
    ours, theirs = [], []
    for is_on in (True, False):
        rows = [row for row in ROWS if (step in row) == is_on]
        names = [f"{algorithm} {row}" for algorithm in ALGORITHMS for row in rows]
        ours.append(np.mean([scores.scores(name, "rouge1_recall") for name in names], axis=0))
        theirs.append(np.mean([PUBLISHED["naji"]["rouge1_recall"][row] for row in rows]))
    return Difference.between(*ours), float(theirs[0] - theirs[1])
