"""The stage that writes lemmas and tags, and chooses the term that features count."""

import numpy as np
from spacy.attrs import LEMMA, POS
from spacy.tokens import Doc

from spacy_arsum.analysis import state
from spacy_arsum.analysis.lexicon import lexicon_of, remember, spelling_of
from spacy_arsum.analysis.tokens import Tokens, write_attributes
from spacy_arsum.analysis.words import FORMS
from spacy_arsum.errors import ConfigError, unknown
from spacy_arsum.pipeline.stage import Stage


class StemmerStage(Stage):
    factory = "arsum_stemmer"
    main_setting = "stemmer"

    def configure(self, stemmer: object, term: str = "lemma") -> None:
        self.stemmer = self.part("stemmer", stemmer, "stemmers")
        if term not in FORMS:
            raise ConfigError(unknown("term", term, FORMS))
        self.term = term

    def annotate(self, doc: Doc) -> None:
        spelling = spelling_of(doc, self.name)
        earlier = state.latest(doc, self.factory)
        tokens, theirs = Tokens.read(doc, LEMMA, POS)
        # What another component set is kept; what another of our stages set is not.
        kept = bool(np.count_nonzero(theirs)) and (earlier is None or earlier["kept"])
        entry = {"stemmer": remember(self.stemmer), "term": self.term, "kept": kept}
        state.write(doc, self.factory, self.name, entry)
        lexicon = lexicon_of(doc, self.name)
        analysed = tokens.memo[lexicon] = lexicon.analyse(spelling.of(tokens), doc.vocab)
        ours = np.array([analysed.lemmas, analysed.tags])
        write_attributes(doc, np.where(theirs, theirs, ours) if kept else ours, LEMMA, POS)
