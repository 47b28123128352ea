import numpy as np
import pytest
import spacy
from spacy.tokens import Doc, Span

from spacy_arsum.pipeline.retokenizing import cut_tokens

COMPARED = ["ORTH", "IDX", "SPACY", "LEMMA", "NORM", "POS", "TAG", "MORPH", "ENT_IOB", "ENT_TYPE"]


def annotated():
    doc = Doc(
        spacy.blank("en").vocab,
        words=["It", "rained.Then", "Ann", "left.Bo.Cy", "came"],
        spaces=[True, True, True, True, False],
        lemmas=["it", "rain", "Ann", "leave", "come"],
        pos=["PRON", "VERB", "PROPN", "VERB", "VERB"],
        tags=["PRP", "VBD", "NNP", "VBD", "VBD"],
        morphs=["", "Tense=Past", "Number=Sing", "Tense=Past", ""],
        ents=["O", "B-EVENT", "B-PERSON", "I-PERSON", "O"],
    )
    doc[0].norm_ = "that"
    return doc


@pytest.fixture(params=[50, 0], ids=["few cuts", "many cuts"])
def cut(request, monkeypatch):
    monkeypatch.setattr("spacy_arsum.pipeline.retokenizing.MAX_RETOKENIZED", request.param)
    return lambda doc, *places: cut_tokens(doc, np.array(places))


def test_pieces_get_what_spacys_retokenizer_gives_them(cut):
    ours, theirs = annotated(), annotated()
    with theirs.retokenize() as retokenizer:
        for token, pieces in ((theirs[1], "rained. Then"), (theirs[3], "left. Bo. Cy")):
            count = len(pieces.split())
            inherited = {"POS": token.pos_, "TAG": token.tag_, "MORPH": str(token.morph)}
            attrs = {name: [value] * count for name, value in inherited.items()}
            attrs |= {"ENT_TYPE": [token.ent_type] * count, "LEMMA": pieces.split()}
            retokenizer.split(token, pieces.split(), [(token, i) for i in range(count)], attrs)
    ours = cut(ours, 10, 24, 27)
    assert ours.to_array(COMPARED).tolist() == theirs.to_array(COMPARED).tolist()


def test_what_others_stored_on_the_doc_stays_with_its_words(cut):
    doc = annotated()
    doc.spans["people"] = [Span(doc, 2, 5, "WHO", span_id="x")]
    doc.cats["weather"], doc.user_data["source"] = 1.0, "diary"
    doc.tensor = np.arange(5, dtype=np.float32)[:, None]
    doc = cut(doc, 10, 24)
    (span,) = doc.spans["people"]
    assert (span.text, span.label_, span.id_) == ("Ann left.Bo.Cy came", "WHO", "x")
    assert (doc.cats, doc.user_data) == ({"weather": 1.0}, {"source": "diary"})
    assert doc.tensor.ravel().tolist() == [0, 1, 1, 2, 3, 3, 4]


@pytest.mark.parametrize(("parsed", "tokens"), [(False, 3), (True, 2)])
def test_the_pipe_cuts_in_place_unless_a_parse_would_break(parsed, tokens):
    nlp = spacy.blank("ar")
    nlp.add_pipe("arsum")
    doc = nlp.make_doc("انتهى الدرس.وخرجنا")
    doc[0].dep_ = "nsubj" * parsed
    assert nlp(doc) is doc
    assert len(doc) == tokens
    assert not doc.has_annotation("DEP") or parsed


def test_a_doc_with_many_cuts_keeps_its_inputs_and_context():
    nlp = spacy.blank("ar")
    nlp.add_pipe("arsum")
    doc = nlp.make_doc("انتهى الدرس.وخرج الطلاب." * 40 + "هطل المطر.")
    doc._.query = "المطر"
    ((done, context),) = nlp.pipe([(doc, "context")], as_tuples=True)
    assert (len(list(done.sents)), context) == (81, "context")
    assert done._.summary.limit(sentences=1).text == "هطل المطر."
