"""Takes sentence vectors from any plugin's representation."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from spacy_arsum import Article, ConfigError, PluginError, Representation, Vectors


@dataclass(frozen=True, kw_only=True)
class OverVectors:
    """The base of the features that have a representation."""

    representation: Representation

    def __post_init__(self) -> None:
        if not callable(self.representation):
            raise ConfigError("representation must be a block with an @arsum_representations key")

    def vectors(self, article: Article) -> Vectors:
        """One row of finite doubles for each sentence, as a numpy array or a CSR array."""
        returned: Any = self.representation(article)
        vectors: Vectors
        if hasattr(returned, "tocsr"):
            from scipy.sparse import csr_array

            vectors = csr_array(returned.astype(float))
            values = vectors.data
        else:
            vectors = values = np.asarray(returned, dtype=float)
        if vectors.ndim != 2 or vectors.shape[0] != len(article):
            fault = f"shape {vectors.shape} for {len(article)} sentences"
            raise PluginError(f"{self.representation} returned {fault}")
        if not np.isfinite(values).all():
            raise PluginError(f"{self.representation} returned a number that is not finite")
        return vectors
