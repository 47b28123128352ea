from spacy_arsum.documents import Document
from spacy_arsum.readers import read


def test_every_real_file_gives_prose_or_its_cause(data):
    found = {one.id: one for one in read(data / "pages")}
    assert "garbled" in found.pop("ar-garbled-text-layer.pdf").error
    for name in [name for name in found if name.endswith(".api.json")]:
        assert "MediaWiki API reply" in found.pop(name).error
    assert len(found) == 12
    for name, document in found.items():
        assert isinstance(document, Document), name
        assert len(document.text) > 500, name
        assert not any(mark in document.text for mark in ("<", "[[", "{{", "''", "==")), name
    assert found["ar-cnn.html"].text.startswith(found["ar-cnn.expected.txt"].text[:1000])
    assert found["tr-berlin.export.xml"].text == found["tr-berlin.wikitext"].text
    assert len(found["ar-mathematics.parsoid.html"].concepts) > 100
