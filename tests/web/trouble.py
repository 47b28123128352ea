"""A preset whose worker does what the document's concepts say, as in ["hold", FOLDER]."""

import os
import time
from pathlib import Path

import spacy_arsum
from spacy_arsum.documents import Document, Heading


class Trouble:
    def __call__(self, article):
        match article.concepts:
            case ["raise"]:
                raise RuntimeError("a bug in the plugin")
            case ["hold", folder]:
                Path(folder, str(os.getpid())).touch()
                while not Path(folder, "release").exists():
                    time.sleep(0.01)
        # The scores tell which process answered.
        return [float(os.getpid())] * len(article)


def preset():
    features = {"components.arsum_features.features.lead": {"@arsum_features": "trouble.v1"}}
    return spacy_arsum.read_config("lead", features)


class PagedReader:
    """Form feeds part the pages, and each page opens with a heading."""

    suffixes = (".paged",)

    def __call__(self, path, options):
        pages = path.read_text(encoding="utf-8").split("\f")
        starts = [sum(len(page) + 2 for page in pages[:n]) for n in range(len(pages))]
        yield Document(
            id=str(path),
            text="\n\n".join(pages),
            pages=tuple(starts),
            headings=tuple(
                Heading(start, start + page.index("\n"), 1)
                for start, page in zip(starts, pages, strict=True)
            ),
            warning="the last page was lost",
        )


@spacy_arsum.hookimpl
def arsum_readers():
    return {"paged.v1": PagedReader}


@spacy_arsum.hookimpl
def arsum_features():
    return {"trouble.v1": Trouble}


@spacy_arsum.hookimpl
def arsum_presets():
    return {"trouble": preset}
