"""The `._` attributes. They are set as soon as both spaCy and this package are imported.

That may be while a module of ours is still importing spaCy, so their code loads on first use.
"""

from functools import partial
from importlib import import_module
from typing import Any

INPUTS = ("arsum", "title", "query", "concepts")
GETTERS = {
    "Doc": ("summary", "summaries", "keyphrases"),
    "Span": ("score", "rank", "features", "contributions"),
    "Token": ("stem", "root", "pattern"),
}


def set_extensions(spacy: Any) -> None:
    """Those that the program has set itself are left as they are."""
    for name in INPUTS:
        if not spacy.tokens.Doc.has_extension(name):
            spacy.tokens.Doc.set_extension(name, default=None)
    for kind, names in GETTERS.items():
        container = getattr(spacy.tokens, kind)
        for name in names:
            if not container.has_extension(name):
                container.set_extension(name, getter=partial(_get, name))


def _get(name: str, owner: object) -> Any:
    return getattr(import_module("spacy_arsum.pipeline.getters"), name)(owner)
