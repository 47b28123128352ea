"""Cuts the tokens that another tokenizer made across a sentence end.

spaCy's retokenizer goes over the whole Doc for each token that it splits, which takes minutes on a
book. So the Doc is laid out again, once.
"""

import numpy as np
from spacy.attrs import (
    ENT_ID,
    ENT_IOB,
    ENT_KB_ID,
    ENT_TYPE,
    LEMMA,
    MORPH,
    NORM,
    ORTH,
    POS,
    SENT_START,
    TAG,
)
from spacy.tokens import Doc, Span

from spacy_arsum.analysis.terms import run_starts
from spacy_arsum.analysis.tokens import Tokens, read_attributes, write_attributes
from spacy_arsum.protocols import Indices, Mask

_OF_TOKENS = (LEMMA, NORM, SENT_START, ENT_IOB, ENT_TYPE, ENT_ID, ENT_KB_ID, POS, TAG, MORPH)
_OF_DOC = (
    *("cats", "sentiment", "has_unknown_spaces", "noun_chunks_iterator"),
    *("user_data", "user_hooks", "user_span_hooks", "user_token_hooks"),
)
_INSIDE, _BEGINS = 1, 3


def cut_tokens(tokens: Tokens, places: Indices) -> bool:
    """Make a token start at each of these characters; return whether any had to be cut.

    Pieces inherit their token's annotations. A parsed Doc is left as it is.
    """
    holders = tokens.starts.searchsorted(places, side="right") - 1
    places = places[(tokens.starts[holders] < places) & (places < tokens.ends[holders])]
    if not len(places) or tokens.doc.has_annotation("DEP"):
        return False
    starts = np.sort(np.concatenate((tokens.starts, places)))
    origins = tokens.starts.searchsorted(starts, side="right") - 1
    afters = np.append(starts[1:], len(tokens.text))
    ends = np.minimum(afters, tokens.ends[origins])
    words = [tokens.text[a:b] for a, b in zip(starts.tolist(), ends.tolist(), strict=True)]
    _lay_out(tokens.doc, words, ends < afters, origins)
    return True


def _lay_out(doc: Doc, words: list[str], spaces: Mask, origins: Indices) -> None:
    """`origins` gives the old token that each new one is, or is a piece of."""
    values = read_attributes(doc, *_OF_TOKENS)[:, origins]
    kept = {name: getattr(doc, name) for name in _OF_DOC}
    groups, tensor, memory = doc.spans, doc.tensor, doc.mem
    Doc.__init__(doc, doc.vocab, words=words, spaces=spaces.tolist())
    doc.mem.own_pyref(memory)  # Token objects that the program still holds point into it.
    for name, value in kept.items():
        setattr(doc, name, value)
    doc.tensor = tensor[origins] if tensor is not None and tensor.size else tensor

    edges = run_starts(origins)
    is_later, is_piece = ~edges[:-1], ~(edges[:-1] & edges[1:])
    lemmas, norms, sentence_starts, entity_places, *_ = values
    np.copyto(lemmas, read_attributes(doc, ORTH)[0], where=is_piece & (lemmas != 0))
    norms[is_piece] = sentence_starts[is_later] = 0
    entity_places[is_later & (entity_places == _BEGINS)] = _INSIDE
    write_attributes(doc, values, *_OF_TOKENS)

    moved = edges.nonzero()[0].tolist()
    doc.spans.update(groups)
    for group in groups.values():
        for index, old in enumerate(group):
            start, end = moved[old.start], moved[old.end]
            group[index] = Span(doc, start, end, old.label, kb_id=old.kb_id, span_id=old.id)
