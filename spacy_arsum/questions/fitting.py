"""Fits the default scorer's two models."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import scipy

from spacy_arsum import Arrays, Article, Lesson, Mask, Question, Scores, Segments
from spacy_arsum.questions.collection import Collection
from spacy_arsum.questions.evidence import Evidence, gather
from spacy_arsum.questions.hits import read_question

PENALTY = 1.0
POOL_WORDS = 4000
"""Short documents are pooled to this length, as a stray question seldom matches a short one."""


def fit(lessons: Sequence[Lesson]) -> Arrays | None:
    lessons = [lesson for lesson in lessons if lesson.questions]
    lists = []
    for lesson in lessons:
        collection = Collection([lesson.article])
        for question in lesson.questions:
            evidence = _evidence(question, lesson.article, collection)
            if evidence and (answers := _answers(lesson.article, question)[evidence.rows]).any():
                lists.append((evidence, answers))
    if not lists:
        return None
    names = list(lists[0][0].features)
    which = _softmax([_matrix(one.features) for one, _ in lists], [right for _, right in lists])

    # Logistic regression is a choice between a question's measures and a row of zeros.
    choices, right = [], []
    for evidence, is_own in _own_and_stray(lessons):
        best = (_matrix(evidence.features) @ which).argmax()
        row = np.append(_matrix(evidence.overall)[best], 1)
        choices.append(np.array([row, 0 * row]))
        right.append(np.array([is_own, not is_own]))
    if all(is_own for is_own, _ in right):
        return None
    return {
        "which_features": np.array(names),
        "which": which,
        "whether_features": np.array([*lists[0][0].overall, "bias"]),
        "whether": _softmax(choices, right),
    }


def _evidence(question: Question, article: Article, collection: Collection) -> Evidence | None:
    return gather(read_question(article.analyse(question.text), collection), collection)


def _answers(article: Article, question: Question) -> Mask:
    starts, ends = article.offsets.T
    return np.asarray((starts < question.end) & (question.start < ends))


def _matrix(features: dict[str, Scores]) -> Scores:
    return np.column_stack([*features.values()])


def _own_and_stray(lessons: Sequence[Lesson]) -> Iterator[tuple[Evidence, bool]]:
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
                    if evidence := _evidence(question, lesson.article, collection):
                        yield evidence, is_own


def _softmax(choices: Sequence[Scores], right: Sequence[Mask]) -> Scores:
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
