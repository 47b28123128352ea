"""Texts for timing. Each is different: repeating a few would measure only a cache."""

import json
import lzma
import random
from collections.abc import Iterator
from pathlib import Path

ARTICLE_WORDS = 400


def feed(data: Path, count: int | None = None) -> list[str]:
    """Five days of news as it was crawled, without the articles that came out empty."""
    with lzma.open(data / "arabic" / "feed.jsonl.xz") as lines:
        return [text for line in lines if (text := json.loads(line)["text"]).strip()][:count]


def paragraphs(data: Path, corpus: str = "arabic/logmani.jsonl") -> list[str]:
    rows = map(json.loads, (data / corpus).read_bytes().splitlines())
    return [paragraph for row in rows for paragraph in row["text"].split("\n\n")]


def joined(pieces: list[str], words: int) -> Iterator[str]:
    """Runs of whole paragraphs that have about this many words on average."""
    run: list[str] = []
    owed = words
    for piece in pieces:
        run.append(piece)
        owed -= len(piece.split())
        if owed <= 0:
            yield "\n\n".join(run)
            run, owed = [], max(owed + words, words // 2)


def articles(data: Path, count: int, words: int = ARTICLE_WORDS) -> list[str]:
    """Consecutive pieces of the corpus; once it is used up, its paragraphs in other orders."""
    pieces, found, shuffler = paragraphs(data), list[str](), random.Random(0)
    while len(found) < count:
        found.extend(joined(pieces, words))
        shuffler.shuffle(pieces)
    return found[:count]
