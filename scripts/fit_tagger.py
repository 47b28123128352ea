"""Fits the Arabic tagger's weights on the tuning part of PUD, and rewrites data/tagger.txt.

    python -m scripts.fit_tagger DATA

Run it after any change to the word lists, the traits or the features.
"""

import argparse
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_score

from benchmarks.analysers import labelled
from spacy_arsum.lang.ar.morphology import tagger
from spacy_arsum.lang.ar.morphology.word_types import describe

WEIGHTS = Path(tagger.__file__).with_name("data") / "tagger.txt"
HEADER = f"""\
# Written by scripts/fit_tagger.py; docs/morphology.md has the model card.
# Fitted on UD Arabic-PUD (its contributors, CC BY-SA 3.0).
# A feature, then its weights for {", ".join(tagger.CLASSES)}.
"""


def examples(data: Path) -> tuple[list[list[str]], list[int], list[int]]:
    """The features, class and sentence of each word that has more than one reading."""
    features, classes, sentences = [], [], []
    for sentence, (words, labels) in enumerate(labelled(data, "tuning")):
        types = list(map(describe, words))
        traits = [tagger.Traits(*word.traits) for word in types]
        for at, _, tag in labels:
            if len(set(zip(types[at].lemmas, types[at].tags, strict=True))) > 1:
                features.append(tagger.features(traits, at))
                classes.append(tagger.CLASSES.index(tag))
                sentences.append(sentence)
    return features, classes, sentences


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    features, classes, sentences = examples(parser.parse_args().data)
    vectorizer = CountVectorizer(analyzer=list, min_df=2)
    matrix = vectorizer.fit_transform(features)
    model = LogisticRegression(C=0.3, fit_intercept=False, max_iter=1000)
    scores = cross_val_score(model, matrix, classes, groups=sentences, cv=GroupKFold(10))
    print(f"{scores.mean():.3f} of {len(classes)} words with several readings, cross-validated")
    weights = np.round(model.fit(matrix, classes).coef_.T, 2) + 0.0  # No negative zeros.
    lines = (
        " ".join([name, *(f"{weight:g}" for weight in row)]) + "\n"
        for name, row in zip(vectorizer.get_feature_names_out(), weights, strict=True)
    )
    WEIGHTS.write_text(HEADER + "".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
