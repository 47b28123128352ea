from dataclasses import replace

import lxml.html
import pytest

import spacy_arsum


def test_the_page_is_right_to_left_with_sentences_shaded_and_keyphrases_marked(arsum, article_path):
    page = lxml.html.fromstring(arsum("summarize", article_path, "--format", "html").stdout)
    result = spacy_arsum.summarize(article_path.read_text(encoding="utf-8"), explain=True)
    spans = page.find_class("sentence")
    assert [span.text_content() for span in spans] == [
        f"{sentence.rank}\xa0{sentence.text}" for sentence in result.sentences
    ]
    assert spans[0].getparent().get("dir") == "rtl"
    best = max(range(len(spans)), key=lambda i: result.sentences[i].score)
    assert spans[best].get("style").endswith("0.60)")
    assert result.keyphrases[0].text in {mark.text for mark in page.iter("mark")}


@pytest.mark.parametrize("config", ["ar", "qaroush-score", "qaroush-ml", "textrank"])
def test_every_column_of_a_shipped_preset_is_defined(article_text, config):
    result = spacy_arsum.summarize(article_text, config=config, explain=True)
    page = lxml.html.fromstring(result._repr_html_())
    assert page.xpath("//dt/text()") == page.xpath("//th/text()")[:-1]
    definitions = dict(zip(page.xpath("//dt/text()"), page.xpath("//dd/text()"), strict=True))
    undefined = [name for name, text in definitions.items() if "config adds" in text]
    assert not undefined, "define these in the view's columns.toml"


def test_text_stays_text(nlp):
    doc = nlp.make_doc("كتب المبرمج <script>alert(1)</script> في الصفحة.")
    doc._.title = '"><img src=x>'
    page = lxml.html.fromstring(nlp(doc)._.summary._repr_html_())
    assert not page.xpath("//script | //img")
    assert "<script>alert(1)</script>" in page.text_content()


def test_contributions_add_up_to_the_score(article_text):
    for one in spacy_arsum.summarize(article_text, query="مياه", explain=True).sentences:
        assert abs(sum(one.contributions.values()) - one.score) < 1e-9


def test_a_reason_stands_under_its_sentence_and_rows_are_numbered(article_text):
    result = spacy_arsum.summarize(article_text, explain=True)
    sentences = [replace(one, reason=None) for one in result.sentences]
    sentences[2] = replace(sentences[2], reason="repeats sentence 2")
    page = lxml.html.fromstring(replace(result, sentences=sentences)._repr_html_())
    (reason,) = page.find_class("reason")
    assert reason.text == "repeats sentence 2"
    assert reason.xpath("ancestor::tr/td[1]/text()") == ["3"]
