import runpy
import unicodedata
from pathlib import Path

import pytest
from spacy_arsum_turkish import turkish
from spacy_arsum_turkish.lemmas import TurkishLemmatizer
from spacy_arsum_turkish.spelling import lower

import spacy_arsum


@pytest.mark.parametrize(
    "sentences",
    [
        ["Sinan (d. 1489 - ö. 1588) mimardı.", "Doç. Dr. Er 16. yüzyılı yazdı."],
        ["II. Mahmut 1808'de tahta çıktı.", "1. Dünya Savaşı çok sonra başladı."],
        ["Kent M.Ö. 300 yılında kuruldu.", "Nüfusu 12.500 kişiydi."],
        ["Elma, armut vb. meyveler aldık.", "Pazarda incir, üzüm vb.", "Hepsi tazeydi."],
        ["Işık A.Ş. Genel Müdürü konuştu.", "İNŞ. MÜH. ALİ AK dinledi."],
        ["“Geliyor musun?” diye sordu.", "Evet!", "Çınar Mah. Gül Sok. No. 4 yakındı."],
        ["Ölü sayısı 12.", "Ancak takım ligde 3.", "Bu yıl 2. Lig başladı."],
        ["Yıl 1923.", "Şehir değişti.", "Ödülü A. Yılmaz aldı."],
    ],
)
def test_sentences(nlp, sentences):
    assert [sentence.text for sentence in nlp(" ".join(sentences)).sents] == sentences


@pytest.mark.parametrize(
    ("words", "terms"),
    [
        ("IRMAK ırmak Irmak ırmağı", 1),
        ("İzmir'de izmir İZMİR’İN İzmirʼe i\u0307zmir I\u0307zmir", 1),
        ("Zübeyir Zübeyir'in Zübeyir’den", 1),
        ("kâğıt kağıt KÂĞITLAR", 1),
        ("1930 1930'larda", 1),
        ("Kur'an Kur'an'ı", 1),
        ("Kur'an kur", 2),
        ("O'Neill O'Brien", 2),
        ("Intel intel Intel'in", 1),
        ("ısrar israr", 2),
        ("KIR KİR", 2),
    ],
)
def test_terms(nlp, words, terms):
    article = spacy_arsum.Article.of(nlp(words))
    assert len(set(article.words.keys("lemma").tolist())) == terms


def test_norms_lemmas_and_stop_words_have_turkish_case(nlp):
    doc = nlp("IŞIKLAR İÇİN İstanbul’da MI")
    assert [token.norm_ for token in doc] == ["ışıklar", "için", "istanbul'da", "mı"]
    assert [doc[0].lemma_, doc[2].lemma_] == ["ışık", "istanbul"]
    assert [token.is_stop for token in doc] == [False, True, False, True]


@pytest.mark.parametrize(
    ("word", "bare"),
    [
        ("Ankara’dan", "Ankara"),
        ("şirketlere", "şirketler"),
        ("İdaresinin", "İdaresi"),
        ("ORMANDA", "ORMAN"),
        ("bakanlığında", "bakanlığı"),
        ("enerjisi", "enerjisi"),
        ("kitabın", "kitabın"),
        ("kadın", "kadın"),
        ("valiliğince", "valiliği"),
        ("bulunca", "bulunca"),
        ("geliyordu", "geliyordu"),
    ],
)
def test_bare_words_lose_only_a_case_ending(word, bare):
    assert TurkishLemmatizer().bare(word) == bare


def test_verbs_are_told_from_nouns_of_the_same_stem(nlp):
    doc = nlp("yazdı yazda yüzüyor yüzleri kullanılan kullanıcılar")
    assert [token.text for token in doc if token.pos_] == ["yazdı", "yüzüyor", "kullanılan"]


def test_word_lists_are_in_the_form_that_is_matched():
    language = turkish()
    lists = [language.stop_words, language.abbreviations, *language.word_lists.values()]
    entries = [entry for words in lists for entry in words]
    assert entries == [lower(unicodedata.normalize("NFKC", entry)) for entry in entries]


def test_cue_phrases_are_found_in_any_case(nlp):
    article = spacy_arsum.Article.of(nlp("Yağmur yağdı. KISACASI ıslandık. Sonuç olarak üşüdük."))
    assert article.count(article.find("cue")).tolist() == [0, 1, 1]


def test_boundaries_of_newspaper_columns(corpora, capsys):
    script = runpy.run_path(str(Path(__file__).parents[1] / "boundaries.py"))
    script["main"](corpora / "sentence-boundaries.jsonl")
    assert float(capsys.readouterr().out.rpartition("f1=")[2]) >= 0.95
