import numpy as np
import pytest
from scipy.special import expit
from sklearn.preprocessing import StandardScaler

import spacy_arsum
from spacy_arsum import ConfigError, InputError, Lesson
from spacy_arsum.config import weights
from spacy_arsum.ranking.learned.classifier import Classifier
from spacy_arsum.ranking.learned.linear import LearnedSum
from spacy_arsum.ranking.learned.methods import METHODS

NAMES = ("early", "noise", "flag", "constant")


def sample(count, seed):
    random = np.random.default_rng(seed)
    flags = random.integers(2, size=count)
    rows = np.column_stack([random.random(count), random.normal(5, 9, count), flags, [0.1] * count])
    return rows, np.clip(rows[:, 0] + random.normal(0, 0.2, count) - 0.2 * flags, 0, 1)


def named(rows):
    return dict(zip(NAMES, rows.T, strict=True))


def fitted(ranker, *samples):
    """Through a file, as a saved pipeline would have it."""
    lessons = [Lesson(article=None, features=named(rows), votes=votes) for rows, votes in samples]
    saved = weights.dumps({"ranker": ranker.fit(lessons)})
    ranker.load(weights.loads(saved, "test")["ranker"])
    return ranker


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("method", METHODS)
def test_saved_arrays_predict_what_scikit_learn_does(method):
    (rows, votes), (unseen, _) = sample(300, 0), sample(1100, 1)
    ours = fitted(Classifier(method=method, balanced=False), (rows, votes))(named(unseen))
    scaler = StandardScaler()
    theirs = METHODS[method].estimator({}).fit(scaler.fit_transform(rows), votes > 0.5)
    unseen = scaler.transform(unseen)
    if method == "svm":
        assert ours == pytest.approx(expit(theirs.decision_function(unseen)), abs=1e-9)
    else:
        assert ours == pytest.approx(theirs.predict_proba(unseen)[:, 1], abs=1e-9)


def test_any_labels_and_balancing_each_say_yes_more_often():
    rows, votes = sample(400, 0)

    def share(**settings):
        ranker = fitted(Classifier(method="naive_bayes", **settings), (rows, votes))
        return np.mean(ranker(named(rows)) >= 0.5)

    assert share(balanced=False) < share(balanced=True) < share(balanced=False, labels="any")


def test_a_learned_sum_recovers_the_weights_whatever_each_documents_level():
    documents = [sample(50, seed)[0] for seed in range(4)]
    samples = [(rows, 0.4 * rows[:, 0] - 0.2 * rows[:, 2] + i) for i, rows in enumerate(documents)]
    ranker = fitted(LearnedSum(penalty=1e-9), *samples)
    ones = named(np.ones((1, 4)))
    found = [values[0] for values in ranker.contributions(ones).values()]
    assert found == pytest.approx([0.4, 0, -0.2, 0], abs=1e-6)
    assert ranker(ones) == pytest.approx(0.2)


@pytest.mark.parametrize("make", [Classifier, LearnedSum])
def test_features_are_matched_by_name(make):
    rows, votes = sample(60, 0)
    with pytest.raises(ConfigError, match="no weights"):
        make()(named(rows))
    ranker, features = fitted(make(), (rows, votes)), named(rows)
    assert ranker(dict(reversed(features.items()))).tolist() == ranker(features).tolist()
    features["extra"] = features.pop("flag")
    with pytest.raises(ConfigError, match="extra is new, flag is missing"):
        ranker(features)


def test_labels_of_one_kind_and_unknown_options_are_refused():
    rows, votes = sample(20, 0)
    with pytest.raises(InputError, match="every sentence"):
        fitted(Classifier(), (rows, np.ones(20)))
    with pytest.raises(ConfigError, match="unknown option 'kernel'"):
        fitted(Classifier(method="svm", options={"kernel": "linear"}), (rows, votes))


def test_the_shipped_weights_are_not_used_for_another_classifier(article_text):
    nlp = spacy_arsum.load("qaroush-ml", overrides={"components.arsum_ranker.ranker.method": "svm"})
    with pytest.raises(ConfigError, match=r"forest.*not of the classifier svm.*arsum train"):
        nlp(article_text)


def test_the_presets_summary_is_every_sentence_classified_yes(article_text):
    doc = spacy_arsum.load("qaroush-ml")(article_text)
    chosen = [sentence._.score for sentence in doc._.summary.sentences]
    yes = [sent._.score for sent in list(doc.sents)[1:] if sent._.score >= 0.5]
    assert 1 < len(chosen) < 10
    assert chosen == yes
