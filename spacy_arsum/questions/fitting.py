"""Fits the default scorer's two models."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import scipy

from spacy_arsum import Arrays, Article, Lesson, Mask, Question, Scores, Segments
from spacy_arsum.questions.collection import Collection
from spacy_arsum.questions.features import Features, features_of
from spacy_arsum.questions.parsing import parse_question

PENALTY = 1.0
POOL_WORDS = 4000
"""Short documents are pooled to this length, as an unrelated question seldom matches them."""


def fit(lessons: Sequence[Lesson]) -> Arrays | None:
    lessons = [lesson for lesson in lessons if lesson.questions]
    lists = []
    for lesson in lessons:
        collection = Collection([lesson.article])
        for question in lesson.questions:
            features = _features(question, lesson.article, collection)
            if features and (answers := _answers(lesson.article, question)[features.rows]).any():
                lists.append((features, answers))
    if not lists:
        return None
    names = list(lists[0][0].which)
    which = _fit_softmax([_matrix(one.which) for one, _ in lists], [right for _, right in lists])

    # Logistic regression is a choice between a question's features and a row of zeros.
    choices, right = [], []
    for features, is_own in _own_and_unrelated(lessons):
        best = (_matrix(features.which) @ which).argmax()
        row = np.append(_matrix(features.whether)[best], 1)
        choices.append(np.array([row, 0 * row]))
        right.append(np.array([is_own, not is_own]))
    if all(is_own for is_own, _ in right):
        return None
    return {
        "which_features": np.array(names),
        "which": which,
        "whether_features": np.array([*lists[0][0].whether, "bias"]),
        "whether": _fit_softmax(choices, right),
    }


def _features(question: Question, article: Article, collection: Collection) -> Features | None:
    return features_of(parse_question(article.analyse(question.text), collection), collection)


def _answers(article: Article, question: Question) -> Mask:
    starts, ends = article.offsets.T
    return np.asarray((starts < question.end) & (question.start < ends))


def _matrix(features: dict[str, Scores]) -> Scores:
    return np.column_stack([*features.values()])


def _own_and_unrelated(lessons: Sequence[Lesson]) -> Iterator[tuple[Features, bool]]:
    """Each pool of documents is asked its own questions, and those of the pool before it."""
    pools: dict[int, list[Lesson]] = defaultdict(list)
    total = sum(len(lesson.article.words) for lesson in lessons)
    words, size = 0, min(POOL_WORDS, total / len(lessons) * (len(lessons) // 2) or 1)
    for lesson in lessons:
        pools[int(words // size)].append(lesson)
        words += len(lesson.article.words)
    groups = list(pools.values()) if len(pools) > 1 else [lessons[:1], lessons[1:]]
    for index, pool in enumerate(groups if all(groups) else ()):
        collection = Collection(lesson.article for lesson in pool)
        for asking, is_own in ((pool, True), (groups[index - 1], False)):
            for lesson in asking:
                for question in lesson.questions:
                    if features := _features(question, lesson.article, collection):
                        yield features, is_own


def _fit_softmax(choices: Sequence[Scores], right: Sequence[Mask]) -> Scores:
    """The weights under which a softmax over each matrix's rows best picks a right one."""
    rows, is_right = np.concatenate(choices), np.concatenate(right)
    lists = Segments(np.cumsum([0, *map(len, choices)]))

    def loss(weights: Scores) -> tuple[float, Scores]:
        odds = rows @ weights
        chances = np.exp(np.maximum(odds - lists.spread(lists.max(odds)), -500))
        total, hit = lists.sum(chances), lists.sum(chances * is_right)
        slope = chances * (1 / lists.spread(total) - is_right / lists.spread(hit))
        penalty = PENALTY * weights
        return np.log(total / hit).sum() + penalty @ weights / 2, slope @ rows + penalty

    return np.asarray(
        scipy.optimize.minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B").x
    )
