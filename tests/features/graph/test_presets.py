import os
import tracemalloc

import networkx
import numpy as np
import pytest

import spacy_arsum
from spacy_arsum import Article, ConfigError, sentence_graph
from spacy_arsum.analysis import similarity, terms
from spacy_arsum.features.graph import pagerank

PRESETS = ["textrank", "lexrank", "lsa", "mst"]


@pytest.fixture(scope="module", params=PRESETS)
def preset(request):
    return spacy_arsum.load(request.param)


def ranking(nlp, text):
    sentences = Article.of(nlp(text)).sentences
    return [sent._.rank for sent in sentences], [sent._.score for sent in sentences]


@pytest.mark.parametrize("text", ["هطل المطر.", "في من على. إلى عن في.", "هطل المطر. " * 4])
def test_degenerate_articles_are_taken_in_document_order(preset, text):
    ranks, scores = ranking(preset, text)
    assert np.isfinite(scores).all()
    assert ranks == sorted(ranks)


def test_the_paths_for_long_articles_give_the_same_ranking(preset, article_text, monkeypatch):
    text = article_text + " في من على. " + article_text[:300]
    ranks, scores = ranking(preset, text)
    monkeypatch.setattr(terms, "MAX_DENSE_CELLS", 0)
    monkeypatch.setattr(similarity, "BLOCK_CELLS", 50)
    monkeypatch.setattr(pagerank, "MAX_DIRECT", 0)
    assert ranking(preset, text) == (ranks, pytest.approx(scores, abs=1e-10))


def test_a_long_article_of_similar_sentences_needs_no_square_matrix(preset, monkeypatch):
    monkeypatch.setattr(similarity, "BLOCK_CELLS", 50_000)
    count = 1500
    text = " ".join(f"زرع الفلاح {('القمح', 'الشعير')[i % 2]} {i % 40} مرة." for i in range(count))
    preset(text)
    tracemalloc.start()
    preset(text)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < count * count * 8 / 2


def test_hash_seeds_change_nothing(python, article_path):
    code = (
        "import sys, spacy_arsum\n"
        "text = open(sys.argv[1], encoding='utf-8').read()\n"
        f"for name in {PRESETS}:\n"
        "    print([(s._.rank, s._.score) for s in spacy_arsum.load(name)(text).sents])"
    )
    environments = ({**os.environ, "PYTHONHASHSEED": seed} for seed in "12")
    first, second = (python("-c", code, article_path, env=env).stdout for env in environments)
    assert first == second
    assert len(first.splitlines()) == len(PRESETS)


@pytest.mark.parametrize("direction", ["both", "backward"])
@pytest.mark.parametrize("name", ["textrank", "lexrank"])
def test_networkx_finds_the_same_scores_in_the_exported_graph(name, direction, article_text):
    key = f"components.arsum_features.features.{name}.direction"
    nlp = spacy_arsum.load(name, overrides={key: direction})
    graph = sentence_graph(nlp, nlp(article_text))
    expected = np.array(list(networkx.pagerank(graph, tol=1e-13, max_iter=1000).values()))
    assert graph.number_of_edges()
    assert [score for _, score in graph.nodes("score")] == pytest.approx(expected / expected.max())
    assert all(article_text[n["start"] : n["end"]] == n["text"] for n in graph.nodes.values())


def test_the_exported_tree_spans_the_sentences(article_text):
    nlp = spacy_arsum.load("mst")
    assert networkx.is_tree(sentence_graph(nlp, nlp(article_text)))
    assert not sentence_graph(nlp, nlp(""))
    with pytest.raises(ConfigError, match="choose from: mst"):
        sentence_graph(nlp, nlp(article_text), "lexrank")


def test_a_pipeline_without_a_graph_says_so():
    nlp = spacy_arsum.load("lsa")
    with pytest.raises(ConfigError, match="has a graph"):
        sentence_graph(nlp, nlp("هطل المطر."))
