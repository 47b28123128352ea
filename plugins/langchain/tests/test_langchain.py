import asyncio
import re
from pathlib import Path

import pytest
from langchain_core.documents import Document
from spacy_arsum_langchain import ArsumCompressor, ArsumRetriever

ANSWER, QUESTION = "مدة الإجازة السنوية ثلاثون يوما.", "كم مدة الإجازة السنوية؟"
DOCUMENTS = [
    Document("هطل المطر على الجبل. امتلأ السد بالماء.", metadata={"source": "weather"}),
    Document(f"يصرف الراتب شهريا. {ANSWER}", id="rules", metadata={"source": "law", "page": 4}),
]


def compressed(question, **budget):
    return ArsumCompressor(**budget).compress_documents(DOCUMENTS, question)


def retrieved(question, **budget):
    return asyncio.run(ArsumRetriever.from_documents(DOCUMENTS, **budget).ainvoke(question))


@pytest.mark.parametrize("ask", [compressed, retrieved])
@pytest.mark.parametrize("budget", [{"words": 6}, {"tokens": 40, "count": len}])
def test_the_answer_comes_with_its_documents_metadata(ask, budget):
    (found,) = ask(QUESTION, **budget)
    assert (found.page_content, found.id, found.metadata["page"]) == (ANSWER, "rules", 4)
    ((start, end),) = found.metadata["arsum_spans"]
    assert DOCUMENTS[1].page_content[start:end] == ANSWER
    assert 0 < found.metadata["arsum_match"] <= 1
    assert DOCUMENTS[1].metadata == {"source": "law", "page": 4}


def test_nothing_is_returned_where_nothing_answers():
    assert compressed("أين تعيش الزرافة؟") == []
    assert ArsumCompressor().compress_documents([], QUESTION) == []


def test_the_readme_runs():
    readme = (Path(__file__).parents[1] / "README.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", readme, re.S)[1], {})
