"""Arabic word analysis at three depths: light stems, roots, and lemmas with tags."""

from spacy_arsum.lang.ar.morphology.analyser import Analyser
from spacy_arsum.lang.ar.morphology.khoja import KhojaStemmer
from spacy_arsum.lang.ar.morphology.stemmers import LightStemmer

__all__ = ["Analyser", "KhojaStemmer", "LightStemmer"]
