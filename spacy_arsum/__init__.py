"""Extractive summaries and keyphrases for Arabic, as a spaCy plugin framework.

The names in `__init__.pyi` are the public API. They load on first use, so that `arsum --help`
does not wait for spaCy.
"""

import lazy_loader
import wrapt

from spacy_arsum.pipeline.extensions import set_extensions

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

wrapt.register_post_import_hook(set_extensions, "spacy")
