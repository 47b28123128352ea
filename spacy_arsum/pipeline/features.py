"""The stage that measures each sentence."""

from collections.abc import Mapping

import numpy as np
from spacy.tokens import Doc

from spacy_arsum.analysis import state
from spacy_arsum.analysis.article import Article
from spacy_arsum.errors import ConfigError
from spacy_arsum.pipeline.stage import Stage, per_sentence


class FeaturesStage(Stage):
    factory = "arsum_features"
    main_setting = "features"

    def configure(self, features: Mapping[str, object]) -> None:
        """A feature that is set to null is left out, which lets an override remove one."""
        self.features = {
            name: self.part(f"features.{name}", feature, "features")
            for name, feature in features.items()
            if feature is not None
        }
        if not self.features:
            raise ConfigError(f"{self.name}.features must have at least one feature")

    def annotate(self, doc: Doc) -> None:
        article = Article.of(doc, self.name)
        count = len(article)
        features = {
            name: per_sentence(feature, feature(article), count) if count else np.zeros(0)
            for name, feature in self.features.items()
        }
        entry = {"offsets": article.offsets, "features": features}
        state.write(doc, self.factory, self.name, entry)
