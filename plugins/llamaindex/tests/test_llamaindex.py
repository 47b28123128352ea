import re
from pathlib import Path

import pytest
from llama_index.core.schema import NodeWithScore, TextNode
from spacy_arsum_llamaindex import ArsumPostprocessor

ANSWER, QUESTION = "مدة الإجازة السنوية ثلاثون يوما.", "كم مدة الإجازة السنوية؟"
RULES = f"يصرف الراتب شهريا. {ANSWER}"
NODES = [
    NodeWithScore(node=TextNode(text="هطل المطر على الجبل. امتلأ السد بالماء."), score=0.9),
    NodeWithScore(node=TextNode(text=RULES, id_="rules", metadata={"page": 4}), score=0.1),
]


@pytest.mark.parametrize("budget", [{"words": 6}, {"tokens": 40, "count": len}])
def test_the_answer_comes_in_a_copy_of_its_node(budget):
    (found,) = ArsumPostprocessor(**budget).postprocess_nodes(NODES, query_str=QUESTION)
    assert (found.text, found.node_id, found.metadata) == (ANSWER, "rules", {"page": 4})
    assert 0.1 < found.score <= 1
    assert NODES[1].text == RULES


def test_nothing_is_kept_where_nothing_answers_and_all_where_nothing_is_asked():
    assert ArsumPostprocessor().postprocess_nodes(NODES, query_str="أين تعيش الزرافة؟") == []
    assert ArsumPostprocessor().postprocess_nodes(NODES) == NODES


def test_the_readme_runs():
    readme = (Path(__file__).parents[1] / "README.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", readme, re.S)[1], {})
