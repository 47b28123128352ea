"""The stage that measures each sentence."""

import numpy as np

from spacy_arsum.analysis.article import Article
from spacy_arsum.analysis.batch import Batch
from spacy_arsum.analysis.state import Entry
from spacy_arsum.config.parts import Part
from spacy_arsum.errors import ConfigError
from spacy_arsum.pipeline.stage import Stage, articles_for, per_sentence
from spacy_arsum.protocols import Scores
from spacy_arsum_factories import FeaturesSettings


class FeaturesStage(Stage[FeaturesSettings]):
    factory = "arsum_features"

    def configure(self, settings: FeaturesSettings) -> None:
        """A feature that is set to null is left out, which lets an override remove one."""
        self.features = {
            name: self.part(f"features.{name}", feature, "features")
            for name, feature in settings.features.items()
            if feature is not None
        }
        if not self.features:
            raise ConfigError(f"{self.name}.features must have at least one feature")

    def entries(self, batch: Batch) -> list[Entry]:
        article = batch.article(self.name)
        columns = [(name, _measured(part, article)) for name, part in self.features.items()]
        return [
            {
                "offsets": article.document_offsets[span],
                "features": {name: column[span] for name, column in columns},
            }
            for span in article.by_document.slices
        ]


def _measured(feature: Part, article: Article) -> Scores:
    parts = [
        per_sentence(feature, feature(one), len(one))
        for one in articles_for(feature, article)
        if len(one)
    ]
    return parts[0] if len(parts) == 1 else np.concatenate([np.zeros(0), *parts])
