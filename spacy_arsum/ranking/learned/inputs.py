"""Features as a matrix, with a check that they are the ones that the weights were fitted to."""

from collections.abc import Mapping, Sequence

import numpy as np

from spacy_arsum import Arrays, ConfigError, Lesson, Scores

REFIT = "fit it with `arsum train`"


def examples(lessons: Sequence[Lesson]) -> tuple[list[str], list[Scores], list[Scores]]:
    """The features' names, and the matrix and the votes of each lesson that has summaries."""
    labelled = [(one.features, one.votes) for one in lessons if one.votes is not None]
    names = list(labelled[0][0]) if labelled else []
    matrices = [_matrix(features, names) for features, _ in labelled]
    return names, matrices, [votes for _, votes in labelled]


def inputs(
    features: Mapping[str, Scores], fitted: Arrays | None, kind: str
) -> tuple[Scores, Arrays]:
    """A row for each sentence, with columns in the fitted order; and the weights.

    `kind` names the ranker, and those of its settings that give the arrays their meaning. Wrong
    weights are refused here and not as they load, so that a changed pipeline can be trained again.
    """
    if fitted is None:
        raise ConfigError(f"the ranker has no weights: {REFIT}, or give its stage a `model`")
    if (saved := str(fitted.get("kind", "another ranker"))) != kind:
        raise ConfigError(f"the weights are those of {saved}, not of {kind}: {REFIT}")
    names = fitted["features"].tolist()
    if differing := sorted(features.keys() ^ set(names)):
        changes = (f"{name} is {'missing' if name in names else 'new'}" for name in differing)
        raise ConfigError(
            f"the ranker was fitted to other features ({', '.join(changes)}): {REFIT}"
        )
    return _matrix(features, names), fitted


def _matrix(features: Mapping[str, Scores], names: Sequence[str]) -> Scores:
    return np.array([features[name] for name in names]).T
