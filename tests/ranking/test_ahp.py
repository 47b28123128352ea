import numpy as np
import pytest

from spacy_arsum import ConfigError
from spacy_arsum.config.parts import resolve


def block(criteria, matrix, **groups):
    settings = {"criteria": list(criteria), "matrix": matrix, "groups": groups}
    return {"@arsum_rankers": "arsum.ahp.v1", **settings}


def test_a_consistent_matrix_gives_back_its_ratios():
    ranker = resolve(block("abc", [[1, 2, 4], ["1/2", 1, 2], [0.25, 0.5, 1]]))
    assert ranker.weights == pytest.approx({"a": 4 / 7, "b": 2 / 7, "c": 1 / 7})


def test_weights_are_the_principal_eigenvector():
    matrix = np.array(
        [[1, 3, 5, 9], [1 / 3, 1, 3, 4], [1 / 5, 1 / 3, 1, 3], [1 / 9, 1 / 4, 1 / 3, 1]]
    )
    limit = np.linalg.matrix_power(matrix, 30).sum(axis=1)
    weights = resolve(block("abcd", matrix.tolist())).weights
    assert list(weights.values()) == pytest.approx(limit / limit.sum())


def test_a_group_shares_its_weight_and_scores_are_the_weighted_sum():
    ranker = resolve(block("ag", [[1, "1/3"], [3, 1]], g=block("bc", [[1, 2], [0.5, 1]])))
    features = dict(zip("abc", np.eye(3), strict=True))
    assert ranker(features) == pytest.approx([0.25, 0.5, 0.25])
    assert ranker.contributions(features)["b"] == pytest.approx([0, 0.5, 0])


def test_rounded_reciprocals_are_accepted():
    weights = resolve(block("ab", [[1, 3], [0.33, 1]])).weights
    assert weights == pytest.approx({"a": 0.75, "b": 0.25}, abs=0.002)


def test_the_consistency_ratio_may_reach_a_tenth():
    def cycle(x):
        return block("abc", [[1, 1, x], [1, 1, 1], [1 / x, 1, 1]])

    # The largest eigenvalue is 1 + x^(1/3) + x^(-1/3): ratios of 0.096 and 0.117.
    assert resolve(cycle(2.7)).weights["a"] > 1 / 3
    with pytest.raises(ConfigError, match=r"\[a, b, c\] is inconsistent.* 0\.117"):
        resolve(cycle(3))


@pytest.mark.parametrize(
    ("config", "message"),
    [
        (block("ab", [[1, 2], [2, 1]]), "row 1, column 2 must be the reciprocal"),
        (block("ab", [[1, 2], [0.5, 3]]), "row 2, column 2 must be 1"),
        (block("ab", [[1, 2], [0.5]]), "2 rows of 2 entries"),
        (block("", []), "1 to 10 criteria"),
        (block("aa", [[1, 1], [1, 1]]), "'a' twice"),
        (block("a", [[1]], b=block("c", [[1]])), "unknown criterion 'b'"),
        (block("a", [[1]], a={"criteria": ["b"]}), "groups.a must have"),
        *((block("a", [[entry]]), "positive number") for entry in (0, -1, "1/0", "x", "nan", "1/")),
    ],
)
def test_a_wrong_hierarchy_is_refused_with_its_fault(config, message):
    with pytest.raises(ConfigError, match=message):
        resolve(config)


@pytest.mark.parametrize(("names", "message"), [("a", "unknown feature 'b'"), ("abc", "'c'")])
def test_criteria_and_features_must_agree(names, message):
    ranker = resolve(block("ab", [[1, 1], [1, 1]]))
    with pytest.raises(ConfigError, match=message):
        ranker(dict.fromkeys(names, np.ones(2)))
