"""Extractive summaries and keyphrases for Arabic, as a spaCy plugin framework.

The names in `__init__.pyi` are the public API. They load on first use, so that `arsum --help`
does not wait for spaCy.
"""

import sys
from importlib import import_module

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

if "spacy" in sys.modules:
    import_module("spacy_arsum.pipeline.extensions")
