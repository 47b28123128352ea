"""What the papers state clearly, checked on the presets as they ship."""

import numpy as np
import pytest

import spacy_arsum
from spacy_arsum import Article
from spacy_arsum.lang.ar.morphology import KhojaStemmer


@pytest.mark.parametrize("preset", ["qaroush-score", "qaroush-ml", "mst"])
def test_terms_are_khoja_roots_and_words_are_still_tagged(preset, nlp, article_text):
    article = Article.of(spacy_arsum.load(preset)(article_text))
    words, analysed = article.words, Article.of(nlp(article_text)).words
    roots = [reading.lemma for reading in KhojaStemmer()(words.spellings)]
    assert words.strings(article.term) == roots != analysed.strings("root")
    for tag in ("NOUN", "PROPN"):
        assert words.tagged(tag).any()
        assert (words.tagged(tag) == analysed.tagged(tag)).all()


def test_textrank_does_not_see_the_order_of_sentences():
    def scores(sentences):
        return [sentence._.score for sentence in nlp(" ".join(sentences)).sents]

    nlp = spacy_arsum.load("textrank")
    sentences = ["هطل المطر.", "سقى المطر القمح.", "نضج القمح.", "غابت الشمس."]
    assert np.argmax(scores(sentences)) == 1
    assert scores(sentences[::-1]) == pytest.approx(scores(sentences)[::-1])


def test_najis_three_algorithms_read_the_same_vectors():
    first, *others = (
        spacy_arsum.read_config(name)["components"]["arsum_features"]["features"][name]
        for name in ("textrank", "lexrank", "lsa")
    )
    assert all(other["representation"] == first["representation"] for other in others)
