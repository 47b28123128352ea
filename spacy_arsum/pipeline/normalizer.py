"""The stage that writes `token.norm_`."""

from collections.abc import Sequence

from spacy.attrs import NORM
from spacy.tokens import Doc

from spacy_arsum.analysis import state
from spacy_arsum.analysis.lexicon import remember, spelling_of
from spacy_arsum.analysis.tokens import Tokens, write_attributes
from spacy_arsum.lang.data import language_data
from spacy_arsum.pipeline.stage import Stage


class NormalizerStage(Stage):
    factory = "arsum_normalizer"
    main_setting = "normalizer"

    def configure(self, normalizer: object, stop_words: Sequence[str] = ()) -> None:
        language_data(self.language)
        self.normalizer = self.part("normalizer", normalizer, "normalizers")
        self.stop_words = list(stop_words)

    def annotate(self, doc: Doc) -> None:
        entry = {
            "language": self.language,
            "normalizer": remember(self.normalizer),
            "stop_words": self.stop_words,
        }
        state.write(doc, self.factory, self.name, entry)
        write_norms(doc)


def write_norms(doc: Doc) -> None:
    write_attributes(doc, spelling_of(doc, "token.norm_").of(Tokens.read(doc)[0]).norms, NORM)
