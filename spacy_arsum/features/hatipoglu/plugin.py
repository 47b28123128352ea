"""Registers Hatipoglu and Omurca's features."""

from spacy_arsum import Factories, hookimpl
from spacy_arsum.features.hatipoglu import semantic, structural


@hookimpl
def arsum_features() -> Factories:
    return {
        "hatipoglu.length.v1": structural.TypicalLength,
        "hatipoglu.position.v1": structural.OuterPosition,
        "hatipoglu.title.v1": structural.TitleWords,
        "hatipoglu.cross.v1": semantic.CrossMethod,
        "hatipoglu.meaning.v1": semantic.MeaningfulWords,
        "hatipoglu.concepts.v1": semantic.Concepts,
    }
