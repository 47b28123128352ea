import networkx
import numpy as np
import pytest
from scipy.sparse import csr_array

from spacy_arsum.analysis import similarity
from spacy_arsum.features.graph import pagerank


def reference(vectors, threshold, weighted, directed):
    lengths = np.linalg.norm(vectors, axis=1)
    graph = networkx.DiGraph() if directed else networkx.Graph()
    graph.add_nodes_from(range(len(vectors)))
    for later in np.flatnonzero(lengths):
        for earlier in np.flatnonzero(lengths[:later]):
            cosine = vectors[later] @ vectors[earlier] / lengths[later] / lengths[earlier]
            if cosine > threshold:
                graph.add_edge(later, earlier, weight=cosine if weighted else 1)
    return list(networkx.pagerank(graph, alpha=0.8, tol=1e-14, max_iter=1000).values())


@pytest.fixture(params=["small", "large"])
def size(request, monkeypatch):
    if request.param == "large":
        monkeypatch.setattr(pagerank, "MAX_DIRECT", 0)
        monkeypatch.setattr(similarity, "BLOCK_CELLS", 200)


@pytest.mark.parametrize("lowest", [0, -1])
@pytest.mark.parametrize(("threshold", "weighted"), [(0, True), (0.2, True), (0.2, False)])
@pytest.mark.parametrize("rank", [pagerank.pagerank, pagerank.backward_pagerank])
def test_scores_are_those_of_networkx(size, rank, threshold, weighted, lowest):
    rng = np.random.default_rng(3)
    vectors = rng.uniform(lowest, 1, (30, 25)) * (rng.random((30, 25)) < 0.15)
    vectors[4], vectors[:, 0] = 0, 0
    vectors[9] = np.eye(25)[0] * 0.3  # It shares no term, and sentence 4 has none.
    expected = reference(vectors, threshold, weighted, rank is pagerank.backward_pagerank)
    for stored in (vectors, csr_array(vectors)):
        scores = rank(stored, threshold=threshold, weighted=weighted, damping=0.8)
        np.testing.assert_allclose(scores, expected, atol=1e-11)


def test_a_cosine_equal_to_the_threshold_is_no_edge(size):
    # The first two have a cosine of 1/5, which rounds to just above 0.2.
    vectors = np.array([[1.0] * 5 + [0] * 5, [0] * 4 + [1] * 5 + [0], [0] * 9 + [1]])
    for scale in (1, 3, 7):
        scores = pagerank.pagerank(vectors * scale, threshold=0.2, weighted=False, damping=0.85)
        assert scores == pytest.approx([1 / 3] * 3)
