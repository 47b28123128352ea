"""The tokenizer of the presets."""

from typing import Any, cast

import numpy as np
from spacy.attrs import IS_STOP, LOWER
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import DummyTokenizer
from spacy.vocab import Vocab

from spacy_arsum.analysis.tokens import Tokens, cut
from spacy_arsum.analysis.word_types import Columns, numbered
from spacy_arsum.documents import MAX_CHARACTERS
from spacy_arsum.errors import InputError
from spacy_arsum.lang.data import language_data
from spacy_arsum.pipeline.lexemes import Lexemes


class Tokenizer(DummyTokenizer):
    """Parts words from punctuation, with or without space between, and never splits a word."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab
        lexemes = Lexemes(vocab)
        self._hashes = Columns(lambda new: [lexemes.prepare(new.strings())], np.uint64)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.vocab,)

    def __call__(self, text: str) -> Doc:
        words, spaces = cut(text)
        try:
            texts = numbered(words)
        except UnicodeEncodeError as error:
            code = ord(error.object[error.start])
            raise InputError(f"the text is not valid Unicode: it holds U+{code:X}") from None
        (hashes,) = self._hashes(texts, keep=not self.vocab.in_memory_zone)
        doc = Doc(self.vocab, words=hashes.tolist(), spaces=cast(Any, spaces))
        Tokens(doc, texts, text)
        return doc


def install_tokenizer(nlp: Language) -> Any:
    """Make the tokenizer, and give the pipeline our length limit, stop words and casing."""
    nlp.max_length = MAX_CHARACTERS
    language = language_data(str(nlp.lang))
    nlp.vocab.lex_attr_getters.update({IS_STOP: language.is_stop, LOWER: language.lower})
    return Tokenizer(nlp.vocab)
