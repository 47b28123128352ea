import numpy as np
import pytest
import spacy
from spacy.tokens import Doc, Span

from spacy_arsum.analysis.tokens import Tokens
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


def cut(doc, *places):
    return cut_tokens(Tokens.read(doc)[0], np.array(places))


def test_pieces_get_what_spacys_retokenizer_gives_them():
    ours, theirs = annotated(), annotated()
    with theirs.retokenize() as retokenizer:
        for token, pieces in ((theirs[1], "rained. Then"), (theirs[3], "left. Bo. Cy")):
            count = len(pieces.split())
            inherited = {"POS": token.pos_, "TAG": token.tag_, "MORPH": str(token.morph)}
            attrs = {name: [value] * count for name, value in inherited.items()}
            attrs |= {"ENT_TYPE": [token.ent_type] * count, "LEMMA": pieces.split()}
            retokenizer.split(token, pieces.split(), [(token, i) for i in range(count)], attrs)
    assert cut(ours, 10, 15, 24, 27)
    assert ours.to_array(COMPARED).tolist() == theirs.to_array(COMPARED).tolist()


def test_what_others_stored_on_the_doc_stays_with_its_words():
    doc = annotated()
    doc.spans["people"] = [Span(doc, 2, 5, "WHO", span_id="x")]
    doc.cats["weather"], doc.user_data["source"] = 1.0, "diary"
    doc.tensor = np.arange(5, dtype=np.float32)[:, None]
    cut(doc, 10, 24)
    (span,) = doc.spans["people"]
    assert (span.text, span.label_, span.id_) == ("Ann left.Bo.Cy came", "WHO", "x")
    assert (doc.cats, doc.user_data) == ({"weather": 1.0}, {"source": "diary"})
    assert doc.tensor.ravel().tolist() == [0, 1, 1, 2, 3, 3, 4]


@pytest.mark.parametrize("parsed", [False, True])
def test_tokens_stay_where_no_cut_is_needed_or_a_parse_would_break(parsed):
    doc = annotated()
    doc[0].dep_ = "nsubj" * parsed
    assert not cut(doc, 10 if parsed else 15)
    assert len(doc) == 5
