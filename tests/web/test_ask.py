import json

import pytest

import spacy_arsum
from spacy_arsum.web.schema import Record


@pytest.mark.parametrize("options", [{}, {"words": 5}, {"ratio": 0.1, "explain": True}])
@pytest.mark.parametrize("question", ["كم كلفة ضخ المياه؟", "الزرافة"])
def test_the_reply_is_the_record_of_the_library(service, article_text, question, options):
    body = {"text": article_text, "pages": [0, 200], "question": question, "id": "a", **options}
    response = service.post("/ask", json=body)
    document = spacy_arsum.Document(id="a", text=article_text, pages=(0, 200))
    record = spacy_arsum.Index([document]).ask(question, **options).record("a")
    assert response.text == json.dumps(record, ensure_ascii=False)
    Record.model_validate_json(response.content, extra="forbid")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "question"),
        ({"question": " "}, "empty"),
        ({"question": "ماء", "query": "ماء"}, "query"),
    ],
)
def test_a_request_needs_a_question(service, article_text, body, cause):
    response = service.post("/ask", json={"text": article_text, **body})
    assert 400 <= response.status_code < 500
    assert cause in response.json()["error"]
