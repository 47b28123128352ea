import random
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import pytest
import spacy
from spacy import attrs

import spacy_arsum
from spacy_arsum.pipeline.lexemes import Lexemes

WORDS = [
    *["كتاب", "كِتاب", "في", "ثلاثة", "Word", "word", "WORD", "\u01c5", "a" * 99, "a" * 100],
    *["det", "٣", "2.5"],  # spaCy numbers "det" as a symbol, and not by its hash.
    *["example.com", "a@b.org", "https://a.org", "$", "€", "،", "...", " ", "\n", "''", "``"],
    *map(chr, range(0x21, 0x3000)),
]


def test_lexical_attributes_are_those_of_spacy():
    ours, theirs = spacy_arsum.load("lead").vocab, spacy.blank("ar").vocab
    compared = [key for key in theirs.lex_attr_getters if key != attrs.IS_STOP]
    Lexemes(ours).prepare(WORDS)
    found, expected = (spacy.tokens.Doc(v, words=WORDS).to_array(compared) for v in (ours, theirs))
    assert all(ours[word].shape_ and ours[word].norm_ and ours[word].lang_ for word in WORDS)
    assert [word for word, a, b in zip(WORDS, found, expected, strict=True) if (a != b).any()] == []


def test_a_doc_from_another_vocabulary_gets_its_strings(nlp):
    nlp("وصلت السفينة.")
    doc = nlp(spacy.tokens.Doc(spacy.vocab.Vocab(), words=["وصلت", "السفينة"]))
    assert (doc[1].norm_, doc[1].lemma_) == ("السفينه", "سفينة")


@pytest.mark.parametrize("zone", [False, True])
def test_results_hold_when_the_tables_start_afresh(monkeypatch, article_text, zone):
    expected = spacy_arsum.summarize(article_text, explain=True)
    monkeypatch.setattr("spacy_arsum.analysis.word_types.MAX_STRINGS", 20)
    nlp = spacy_arsum.load("ar")
    if zone:
        with nlp.memory_zone():
            nlp(article_text)
    for _ in range(2):
        doc = nlp(article_text)
        assert spacy_arsum.Result.of(doc, explain=True) == expected
        assert all(token.norm_ and token.lemma_ for token in doc if not token.is_space)


def test_tokens_with_the_same_bytes_in_memory_stay_apart(nlp):
    # As Python stores them, a dagger is two spaces, and an alif is an apostrophe and U+0006.
    text = "قرأ   الكتاب \u2020 ثم\n \u200a \u0627 '\x06"
    for _ in range(2):
        assert nlp(text).text == text


def test_a_flag_added_later_holds_for_new_words():
    @dataclass
    class LongerThan:  # Such an object has no hash.
        letters: int

        def __call__(self, word):
            return len(word) > self.letters

    nlp = spacy_arsum.load("lead")
    is_long = nlp.vocab.add_flag(LongerThan(6))
    assert [token.check_flag(is_long) for token in nlp("زار المستشفيات")] == [False, True]


def test_the_tokenizer_works_on_a_bare_vocabulary():
    config = {"nlp": {"tokenizer": {"@tokenizers": "arsum.Tokenizer.v1"}}}
    nlp = spacy.blank("ar", vocab=spacy.vocab.Vocab(), config=config)
    assert [token.text for token in nlp("وصل،وغادر")] == ["وصل", "،", "وغادر"]


def test_threads_that_meet_new_words_together_get_their_own_results(monkeypatch, article_text):
    maker, words = random.Random(0), article_text.split(" ")
    texts = [
        " ".join(word + maker.choice(["", "", "ه", "هم", "ين", "7", "X"]) for word in words)
        for _ in range(24)
    ]

    def outcome(nlp, text):
        doc = nlp(text)
        columns = doc.to_array(["ORTH", "NORM", "LEMMA", "POS", "SHAPE", "IS_PUNCT", "LOWER"])
        return spacy_arsum.Result.of(doc, explain=True), columns.tolist()

    monkeypatch.setattr("spacy_arsum.analysis.word_types.MAX_STRINGS", 600)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as threads:
            found = list(threads.map(partial(outcome, spacy_arsum.load("ar")), texts))
    finally:
        sys.setswitchinterval(interval)
    assert found == list(map(partial(outcome, spacy_arsum.load("ar")), texts))
