"""Writes what the first three stages found onto the tokens of Docs."""

import numpy as np
from spacy.attrs import LEMMA, NORM, POS, SENT_START
from spacy.tokens import Doc

from spacy_arsum.analysis.docs import DocBatch, write_attributes
from spacy_arsum.analysis.layouts import batch_places
from spacy_arsum.pipeline.retokenizing import cut_tokens
from spacy_arsum.protocols import Keys, Mask


def write_norms(batch: DocBatch) -> None:
    kept, tokens = batch.doc_tokens
    spelling = batch.workspace.spelling(batch.items[0].state, "token.norm_")
    norms = np.zeros((1, len(batch.starts)), dtype=np.uint64)
    norms[0, kept] = batch.workspace.add_to_vocab(spelling(tokens.types).norms, batch.docs[0].vocab)
    _write(batch, norms, NORM)


def write_sentences(batch: DocBatch) -> list[Doc]:
    """Returns the Docs, of which one whose tokens had to be cut may be new."""
    states, docs = [item.state for item in batch.items], batch.docs
    layouts = [state.required("arsum_sentences", "doc.sents") for state in states]
    starts = batch_places([layout["starts"][1:] for layout in layouts], batch.spans)
    if len(within := batch.doc_tokens[1].within(starts)):
        undecided = batch.by_doc.sum((batch.annotations.opens == 0) & (batch.by_doc.places > 0))
        for index, span in enumerate(batch.spans.holding(within).slices):
            is_settled = layouts[index]["kept"] and not undecided[index]
            if len(within[span]) and not is_settled and not docs[index].has_annotation("DEP"):
                docs[index] = cut_tokens(docs[index], within[span] - batch.spans.firsts[index])
                if states[index].latest("arsum_normalizer"):
                    write_norms(DocBatch([docs[index]]))
        batch = DocBatch.shared(docs)
    kept, tokens = batch.doc_tokens
    ours = np.where(batch.by_doc.places == 0, 1, -1)
    firsts = tokens.ends.searchsorted(starts, side="right")
    ours[kept[firsts[firsts < len(kept)]]] = 1
    theirs = batch.annotations.opens * _is_kept(batch, "arsum_sentences")
    _write(batch, np.where(theirs, theirs, ours.view(np.uint64))[None], SENT_START)
    return docs


def write_readings(batch: DocBatch) -> None:
    kept, tokens = batch.doc_tokens
    readings = batch.lexicon("token.lemma_").read(tokens, batch.spans)
    ours = np.zeros((2, len(batch.starts)), dtype=np.uint64)
    ours[0, kept] = batch.workspace.add_to_vocab(readings.lemmas, batch.docs[0].vocab)
    ours[1, kept] = readings.tags
    theirs = np.array(batch.annotations[2:]) * _is_kept(batch, "arsum_stemmer")
    _write(batch, np.where(theirs, theirs, ours), LEMMA, POS)


def set_by_others(batch: DocBatch, stage: str, is_set: Mask) -> list[bool]:
    """For each Doc, whether it has annotations to keep: any that no stage of ours wrote."""
    earlier = (item.state.latest(stage) for item in batch.items)
    pairs = zip(batch.by_doc.sum(is_set).tolist(), earlier, strict=True)
    return [count > 0 and (entry is None or entry["kept"]) for count, entry in pairs]


def _is_kept(batch: DocBatch, stage: str) -> Mask:
    kept = [item.state.required(stage, stage)["kept"] for item in batch.items]
    return batch.by_doc.spread(np.array(kept))


def _write(batch: DocBatch, rows: Keys, *attributes: int) -> None:
    for doc, span in zip(batch.docs, batch.by_doc.slices, strict=True):
        write_attributes(doc, rows[:, span], *attributes)
