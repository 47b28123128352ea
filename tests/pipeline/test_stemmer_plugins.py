"""Stemmers as plugin authors write them, beside the tables that all pipelines share."""

import multiprocessing
import threading

import numpy as np
import pytest

import spacy_arsum
from spacy_arsum import PluginError, Reading, Stemmer
from spacy_arsum.lang.ar.morphology import Analyser


@pytest.fixture
def stemming_with(plug_in):
    def load(stemmer):
        name = f"acme.{stemmer.__name__}.v1"
        plug_in("stemmers", name, stemmer)
        block = {"@arsum_stemmers": name}
        return spacy_arsum.load("lead", overrides={"components.arsum_stemmer.stemmer": block})

    return load


class Plain(Stemmer):
    def __call__(self, words):
        return list(map(Reading, words))


def test_readings_may_come_as_an_iterator(stemming_with):
    class Lazy(Stemmer):
        def __call__(self, words):
            return map(Reading, words)

        def stem(self, word):
            return word

    assert [token.lemma_ for token in stemming_with(Lazy)("قرأ الكتاب")] == ["قرأ", "الكتاب"]


def test_numpys_strings_do_not_spoil_another_pipeline(stemming_with, nlp):
    class FromArray(Stemmer):
        def __call__(self, words):
            return [Reading(lemma) for lemma in np.char.rstrip(np.array(words), "7")]

    assert stemming_with(FromArray)("زغنبوط7")[0].lemma_ == "زغنبوط"
    assert nlp("جاء زغنبوط")[1].text == "زغنبوط"


def test_a_subclass_of_the_analyser_gives_its_own_readings(stemming_with):
    class Marked(Analyser):
        def __call__(self, words):
            return [Reading(one.lemma + "1", one.pos) for one in super().__call__(words)]

    assert stemming_with(Marked)("الكتاب")[0].lemma_ == "كتاب1"


def test_a_root_that_is_no_string_is_blamed_on_the_stemmer(stemming_with):
    class Letters(Plain):
        def root(self, word):
            return list(word)

    with pytest.raises(PluginError, match=r"stemmer 'acme.Letters.v1' returned list"):
        spacy_arsum.Article.of(stemming_with(Letters)("قرأ الكتاب")).words.keys("root")


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_other_threads_and_forks_go_on_while_a_stemmer_waits(stemming_with, nlp):
    is_waiting, may_go_on = threading.Event(), threading.Event()

    class Waiting(Plain):
        def root(self, word):
            is_waiting.set()
            may_go_on.wait()
            return word

    words = spacy_arsum.Article.of(stemming_with(Waiting)("قرأ الكتاب")).words
    threading.Thread(target=words.keys, args=["root"]).start()
    is_waiting.wait()
    thread = threading.Thread(target=nlp, args=["وصلت السفينة."])
    child = multiprocessing.get_context("fork").Process(target=nlp, args=["غادر القطار."])
    try:
        thread.start()
        thread.join(30)
        assert not thread.is_alive()
        child.start()
        child.join(30)
        assert child.exitcode == 0
    finally:
        may_go_on.set()
        if child.is_alive():
            child.kill()
