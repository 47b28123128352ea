"""Many documents at a time give what each gives alone, with or without Docs."""

import itertools
import json
import lzma
import random
import sys

import numpy as np
import pytest
import spacy
from spacy.language import Language

import spacy_arsum
from spacy_arsum import Document, Failure, InputError, Result, summarize, summarize_many
from spacy_arsum.pipeline.tokenizer import Tokenizer

A, B = "افتتحت الوزارة محطة شمسية. توفر المحطة الكهرباء.", "كان الطقس معتدلا. هطل المطر."
FEATURE = "components.arsum_features.features.added"


def dumped(results):
    return [json.dumps(result.record()) for result in results]


@pytest.mark.parametrize("preset", ["ar", "qaroush-score", "qaroush-ml", "kpas", "mst", "lexrank"])
def test_a_record_is_the_same_bytes_alone_and_in_any_batch(data, preset):
    with lzma.open(data / "arabic" / "feed.jsonl.xz") as lines:
        rows = [json.loads(line) for line in itertools.islice(lines, 0, 600, 30)]
    documents = [Document(id=row["id"], text=row["text"], title=row["title"]) for row in rows[:12]]
    texts = [*(row["text"] for row in rows[12:]), "", "... !", "\u200f", "كلمة", f"\n {A}\n\n***"]
    documents += [Document(id=index, text=text) for index, text in enumerate(texts)]
    random.Random(0).shuffle(documents)
    alone = dumped(summarize(one, config=preset, explain=True) for one in documents)
    assert dumped(summarize_many(documents, config=preset, explain=True)) == alone
    assert dumped(summarize_many(documents[::-1], config=preset, explain=True)) == alone[::-1]


PIECES = """الرياض - واس : . ، « » " المادة الأولى 1. ( ) وقال الوزير في المحطة 2020 7 ؟ •
    و بن عبد // انتهى محمد خالد الشمري كيم
    وزارة التجارة والصناعة للأرصاد الهيئة العامة يناير رؤية لاس ولكن هذا"""


@pytest.mark.parametrize("query", [None, "الوزير"])
def test_no_rule_looks_from_one_document_into_the_next(query):
    maker, pieces = random.Random(0), [*PIECES.split(), "\n", "\n\n"]
    texts = [" ".join(maker.choices(pieces, k=maker.randint(1, 25))) for _ in range(400)]
    alone = dumped(summarize(text, query=query, explain=True) for text in texts)
    assert dumped(summarize_many(texts, query=query, explain=True)) == alone


def test_headings_may_be_plain_tuples():
    document = Document(id=1, text=f"الطاقة\n\n{A}", headings=[(0, 6, 1)])
    assert [*summarize(document).sentences[0].section] == ["الطاقة"]


def test_the_pipe_gives_what_the_library_gives(nlp, article_text):
    texts = [*article_text.split("\n\n"), "", article_text]
    expected = dumped(summarize_many(texts, explain=True))
    assert dumped(Result.of(doc, explain=True) for doc in nlp.pipe(texts, batch_size=4)) == expected


def test_a_failure_stands_in_its_place():
    items = [A, None, "x\ud800", Document(id="b", text=B, title=7), Failure(id="f", error="no"), B]
    results = list(summarize_many(items, sentences=1))
    assert [one.id for one in results if isinstance(one, Failure)] == [1, 2, "b", "f"]
    assert "U+D800" in results[2].error
    assert [results[0], results[-1]] == [summarize(text, sentences=1) for text in (A, B)]


def test_results_come_lazily_and_arguments_are_checked_at_once():
    assert next(summarize_many(itertools.repeat(A))) == summarize(A)
    with pytest.raises(spacy_arsum.ConfigError, match="ratio must be"):
        summarize_many([A], ratio=2)
    with pytest.raises(InputError, match="list or column of texts, not one str"):
        summarize_many(A)


def test_a_missing_title_is_no_title():
    results = summarize_many(np.array([A, B], dtype=object), titles=["محطة", float("nan")])
    assert [result.title for result in results] == ["محطة", None]


def test_a_documents_pages_and_warning_reach_its_record():
    document = Document(id=1, text=f"{A} {B}", pages=(0, len(A) + 1), warning="page 3 is a scan")
    record = summarize(document, ratio=1, query="زرافة").record()
    assert [sentence["page"] for sentence in record["sentences"]] == [1, 1, 2, 2]
    assert record["warning"].startswith("page 3 is a scan; no sentence matches")
    assert "page" not in summarize(A).record()["sentences"][0]


def test_no_doc_is_built_unless_a_part_asks_for_one(plug_in, monkeypatch):
    def nouns(article):
        assert [article.doc[i].text for i in article.words.tokens] == article.words.spellings
        assert [span.text for span in article.sentences] == [s.text for s in article.doc.sents]
        return [sum(token.pos_ == "NOUN" for token in span) for span in article.sentences]

    plug_in("features", "nouns", lambda: nouns)
    asking = spacy_arsum.load("ar", overrides={FEATURE: {"@arsum_features": "nouns"}})
    expected = [Result.of(asking(text), explain=True) for text in (A, B)]
    assert list(summarize_many([A, B], config=asking, explain=True)) == expected
    monkeypatch.setattr(Tokenizer, "__call__", None)
    assert all(isinstance(one, Result) for one in summarize_many([A, B]))


def test_a_part_gets_one_document_unless_it_takes_batches(plug_in):
    sizes = []

    class Noting:
        def __init__(self, batched: bool):
            self.batched = batched

        def __call__(self, article):
            sizes.append(len(article.by_document))
            return article.words.per_type(len)[article.first_words]

    plug_in("features", "noting", Noting)
    for batched in (False, True):
        block = {"@arsum_features": "noting", "batched": batched}
        nlp = spacy_arsum.load("lead", overrides={FEATURE: block})
        results = summarize_many([A, B], config=nlp, explain=True)
        assert [s.features["added"] for one in results for s in one.sentences] == [6, 4, 3, 3]
    assert sizes == [1, 1, 2]


@Language.component("test_one_sentence")
def one_sentence(doc):
    for token in doc[1:]:
        token.is_sent_start = False
    return doc


def test_a_foreign_component_is_run_by_the_library_too():
    nlp = spacy_arsum.load("ar")
    nlp.add_pipe("test_one_sentence", first=True)
    assert [one.summary for one in summarize_many([A, B], config=nlp, sentences=1)] == [A, B]


def test_one_bad_doc_goes_to_the_error_handler_and_the_others_go_on():
    nlp, failed = spacy_arsum.load("ar"), []
    nlp.set_error_handler(lambda name, component, docs, error: failed.extend(docs))
    docs = [nlp.make_doc(text) for text in (A, B, A)]
    docs[1]._.title = 7
    assert (list(nlp.pipe(docs)), failed) == (docs[::2], [docs[1]])


def test_the_pipe_finds_the_presets_words_after_spacys_tokenizer(nlp):
    blank = spacy.blank("ar")
    blank.add_pipe("arsum")
    text = "نقص الغذاء،والمياه في القرى.وصلت المياه (أمس) إلى القرى، ووصل الغذاء."
    assert Result.of(blank(text), explain=True) == Result.of(nlp(text), explain=True)
    assert "والمياه" in spacy_arsum.Article.of(blank(text)).words.spellings


def test_lemmas_that_a_component_sets_between_stages_are_counted():
    @Language.component("test_same_lemma")
    def same_lemma(doc):
        for token in doc:
            token.lemma_ = "شيء"
        return doc

    nlp = spacy_arsum.load("ar")
    nlp.add_pipe("test_same_lemma", before="arsum_features")
    assert set(spacy_arsum.Article.of(nlp(A)).words.strings("lemma")) == {"شيء"}


def test_boundaries_moved_before_the_ranker_are_noticed():
    @Language.component("test_moved_boundary")
    def moved_boundary(doc):
        doc[5].is_sent_start, doc[2].is_sent_start = False, True
        return doc

    nlp = spacy_arsum.load("ar")
    nlp.add_pipe("test_moved_boundary", before="arsum_ranker")
    with pytest.raises(spacy_arsum.ConfigError, match="the sentences changed"):
        nlp(A)


def test_a_docbin_opens_with_no_pipeline_made(nlp, python, tmp_path):
    spacy.tokens.DocBin(store_user_data=True, docs=[nlp(A)]).to_disk(tmp_path / "docs")
    code = (
        "import sys, spacy_arsum, spacy;"
        "(doc,) = spacy.tokens.DocBin().from_disk(sys.argv[1]).get_docs(spacy.vocab.Vocab());"
        "print(ascii(doc._.summary.text))"
    )
    assert python("-c", code, tmp_path / "docs").stdout.strip() == ascii(nlp(A)._.summary.text)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_punctuation_takes_memory_in_proportion(python):
    # Not ru_maxrss, which a child inherits from the test process.
    code = (
        "import spacy_arsum; spacy_arsum.summarize('!،' * 1_000_000);"
        "print(int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) // 1024)"
    )
    assert int(python("-c", code).stdout) < 600
