"""The stage that finds sentences, paragraphs and headings."""

from collections.abc import Sequence
from itertools import compress
from operator import lt

import numpy as np
from spacy.attrs import SENT_START
from spacy.tokens import Doc

from spacy_arsum.analysis import state
from spacy_arsum.analysis.tokens import Tokens, write_attributes
from spacy_arsum.errors import PluginError
from spacy_arsum.lang.data import language_data
from spacy_arsum.pipeline.normalizer import write_norms
from spacy_arsum.pipeline.retokenizing import cut_tokens
from spacy_arsum.pipeline.stage import Stage
from spacy_arsum.protocols import Boundary

MARKS = ("paragraphs", "headings", "items", "clauses")
"""The names under which the flags of a Boundary are stored."""


class SentencesStage(Stage):
    factory = "arsum_sentences"
    main_setting = "splitter"

    def configure(self, splitter: object) -> None:
        self.splitter = self.part("splitter", splitter, "splitters")

    def annotate(self, doc: Doc) -> None:
        tokens, (theirs,) = Tokens.read(doc, SENT_START)
        boundaries = self._boundaries(tokens.text)
        starts, *marks = [*zip(*boundaries, strict=True)] or [()] * len(Boundary._fields)
        earlier, decided = state.latest(doc, self.factory), np.count_nonzero(theirs[1:])
        # Boundaries that another component set are kept; those of another of our stages are not.
        kept = bool(decided) and (earlier is None or earlier["kept"])
        if not kept or decided < len(doc) - 1:
            later = np.array(starts[1:], dtype=np.intp)
            if cut_tokens(tokens, later):
                if state.latest(doc, "arsum_normalizer"):
                    write_norms(doc)
                tokens, (theirs,) = Tokens.read(doc, SENT_START)
            ours = np.full(len(doc), -1, dtype=np.int64)
            ours[:1] = ours[tokens.ends[:-1].searchsorted(later, side="right")] = 1
            values = ours.view(np.uint64)
            write_attributes(doc, np.where(theirs, theirs, values) if kept else values, SENT_START)
        layout = {name: [*compress(starts, mark)] for name, mark in zip(MARKS, marks, strict=True)}
        state.write(
            doc, self.factory, self.name, {"kept": kept, "starts": [*map(int, starts)], **layout}
        )

    def _boundaries(self, text: str) -> Sequence[Boundary]:
        boundaries = list(self.splitter(text, language_data(self.language)))
        if not all(isinstance(boundary, Boundary) for boundary in boundaries):
            raise PluginError(f"{self.splitter} must return a list of Boundary")
        edges = [-1, *[boundary.start for boundary in boundaries], max(len(text), 1)]
        if not all(map(lt, edges, edges[1:])):
            raise PluginError(f"{self.splitter} must return rising offsets within the text")
        return boundaries
