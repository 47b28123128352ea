import pytest
import spacy
from spacy import attrs

import spacy_arsum

WORDS = [
    *["كتاب", "كِتاب", "في", "ثلاثة", "Word", "word", "WORD", "\u01c5", "a" * 120, "٣", "2.5"],
    *["example.com", "a@b.org", "https://a.org", "$", "€", "،", "...", " ", "\n", "''", "``"],
    *map(chr, range(0x21, 0x3000)),
]


def test_lexical_attributes_are_those_of_spacy():
    ours, theirs = spacy_arsum.load("lead").vocab, spacy.blank("ar").vocab
    compared = [key for key in theirs.lex_attr_getters if key != attrs.IS_STOP]
    found, expected = (spacy.tokens.Doc(v, words=WORDS).to_array(compared) for v in (ours, theirs))
    assert [word for word, a, b in zip(WORDS, found, expected, strict=True) if (a != b).any()] == []


def test_a_doc_from_another_vocabulary_gets_its_strings(nlp):
    nlp("وصلت السفينة.")
    doc = nlp(spacy.tokens.Doc(spacy.vocab.Vocab(), words=["وصلت", "السفينة"]))
    assert (doc[1].norm_, doc[1].lemma_) == ("السفينه", "سفينة")


@pytest.mark.parametrize("zone", [False, True])
def test_results_hold_when_the_tables_start_afresh(monkeypatch, article_text, zone):
    expected = spacy_arsum.summarize(article_text, explain=True)
    monkeypatch.setattr("spacy_arsum.numbering.MAX_STRINGS", 20)
    nlp = spacy_arsum.load("ar")
    if zone:
        with nlp.memory_zone():
            nlp(article_text)
    for _ in range(2):
        doc = nlp(article_text)
        assert spacy_arsum.Result.of(doc, explain=True) == expected
        assert all(token.norm_ and token.lemma_ for token in doc if not token.is_space)
