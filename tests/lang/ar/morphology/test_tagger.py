import numpy as np

from spacy_arsum import Segments
from spacy_arsum.lang.ar.morphology.lexicon import rows
from spacy_arsum.lang.ar.morphology.tagger import Traits, features, shipped_tagger
from spacy_arsum.lang.ar.morphology.word_types import describe


def test_the_arrays_sum_the_features_that_were_fitted(article_text):
    weights = {name: np.array(row, float) for name, *row in rows("tagger")}
    text = [Traits(*describe(word).traits) for word in article_text.split()]
    tagger = shipped_tagger()
    packed = np.array([np.frombuffer(tagger.pack(traits), np.int16) for traits in text])
    for at, chosen in enumerate(tagger(packed, Segments([0, len(text)]))):
        scores = sum(weights[name] for name in features(text, at) if name in weights)
        assert scores[chosen] > scores.max() - 1e-4


def test_no_weight_names_a_word():
    assert all(name.isascii() for name, *_ in rows("tagger"))
