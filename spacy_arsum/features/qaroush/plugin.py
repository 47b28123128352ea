"""Registers Qaroush's features."""

from spacy_arsum import Factories, hookimpl
from spacy_arsum.features.qaroush import learned, score


@hookimpl
def arsum_features() -> Factories:
    return {
        "qaroush.keyphrases.v1": score.Keyphrases,
        "qaroush.location.v1": score.Location,
        "qaroush.title.v1": score.TitleSimilarity,
        "qaroush.centrality.v1": score.Centrality,
        "qaroush.length.v1": score.Length,
        "qaroush.word_list.v1": score.WordListShare,
        "qaroush.numbers.v1": score.Numbers,
        "qaroush.weak.v1": score.WeakWords,
        "qaroush.keyphrase_frequency.v1": learned.KeyphraseFrequency,
        "qaroush.has_keyphrase.v1": learned.HasKeyphrase,
        "qaroush.opens_paragraph.v1": learned.OpensParagraph,
        "qaroush.later_location.v1": learned.LaterLocation,
        "qaroush.title_cosine.v1": learned.TitleCosine,
        "qaroush.length_outlier.v1": learned.LengthOutlier,
        "qaroush.relative_length.v1": learned.RelativeLength,
        "qaroush.has_listed_word.v1": learned.HasListedWord,
        "qaroush.weak_opening.v1": learned.WeakOpening,
        "qaroush.weak_share.v1": learned.WeakShare,
    }
