"""Accuracy, speed and memory of one Arabic stemmer or analyser.

    python benchmarks/analysers.py DATA [NAME] [--db-path FILE]

Each set is split in two by a checksum of its ids. Rules and weights were tuned on one part;
accuracy is reported on the other.
"""

import argparse
import json
import re
import resource
import sys
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from statistics import fmean
from typing import Any

from spacy_arsum.lang.ar.spelling import clean, fold
from spacy_arsum.protocols import Stemmer

STEMMERS = {
    "analyser": "spacy_arsum.lang.ar.morphology:Analyser",
    "light": "spacy_arsum.lang.ar.morphology:LightStemmer",
    "khoja": "spacy_arsum.lang.ar.morphology:KhojaStemmer",
    "alkhalil": "spacy_arsum_alkhalil:AlKhalil",
    "camel": "spacy_arsum_camel:Camel",
}
CONTENT_TAGS = ("NOUN", "PROPN", "ADJ", "VERB")
ARTICLE_WORDS = 400

_TOKEN = re.compile(r"[^\W\d_]+|\d+(?:[.,]\d+)*|\S")


def tokens(text: str) -> list[str]:
    """As in a pipeline, the words of one type are one string."""
    return list(map(sys.intern, _TOKEN.findall(" ".join(map(clean, text.split())))))


def records(path: Path, part: str = "all") -> list[dict[str, Any]]:
    """The `tuning` part, the `test` part, or `all`."""
    rows = map(json.loads, path.read_text(encoding="utf-8").split("\n")[:-1])
    parts = ("tuning", "test")
    return [row for row in rows if part in ("all", parts[zlib.crc32(row["id"].encode()) % 2])]


def labelled(data: Path, part: str) -> Iterator[tuple[list[str], list[tuple[int, str, str]]]]:
    """Each PUD sentence's tokens, with the index, lemma and tag of those that have labels."""
    for row in records(data / "arabic/pud-words.jsonl", part):
        words, labels, at = tokens(row["text"]), [], 0
        for written, lemma, tag in row["words"]:
            if clean(written) not in words[at:]:  # Written against a digit or a Latin word.
                words.insert(at, clean(written))
            at = words.index(clean(written), at) + 1
            labels.append((at - 1, lemma, tag))
        yield words, labels


def accuracy(stemmer: Stemmer, data: Path, part: str = "test") -> dict[str, float]:
    lemmas, tags = [], []
    for words, labels in labelled(data, part):
        readings = stemmer(words)
        for at, lemma, tag in labels:
            found = readings[at]
            tags.append(tag == (found.pos if found.pos in CONTENT_TAGS else "OTHER"))
            if lemma:
                lemmas.append(fold(clean(found.lemma)) == fold(clean(lemma)))
    rows = records(data / "arabic/roots.jsonl", part)
    roots = [stemmer.root(clean(row["id"])) in row["roots"] for row in rows]
    return {"lemmas": fmean(lemmas), "tags": fmean(tags), "roots": fmean(roots)}


def stream(data: Path, count: int) -> list[list[str]]:
    """Different articles of 400 words and their punctuation, cut from long ones."""
    words = [w for row in records(data / "arabic/logmani.jsonl") for w in row["text"].split()]
    starts = range(0, len(words) - ARTICLE_WORDS, ARTICLE_WORDS)[:count]
    return [tokens(" ".join(words[start : start + ARTICLE_WORDS])) for start in starts]


def milliseconds(stemmer: Stemmer, articles: Sequence[Sequence[str]]) -> float:
    """For each article. It also asks for the bare form of each new word type."""
    seen: set[str] = set()
    total = 0.0
    for words in articles:
        unseen = set(words) - seen
        seen |= unseen
        start = time.process_time()
        stemmer(words)
        for word in unseen:
            stemmer.bare(word)
        total += time.process_time() - start
    return 1000 * total / len(articles)


def start_up(make: Callable[[], Stemmer]) -> dict[str, float]:
    """The cost of making a stemmer and of its first call, which load its data."""
    before, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    make()(tokens("استعرض المهندسون مخططات المحطة وتوربيناتها."))
    grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    return {"start_s": time.process_time() - start, "start_mb": grown / 1024}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("name", nargs="?", default="analyser", choices=STEMMERS)
    parser.add_argument("--db-path", help="a database for camel")
    parser.add_argument("--articles", type=int, default=1500)
    options = parser.parse_args()
    settings = {"db_path": options.db_path} if options.db_path else {}
    make = partial(resolve_name(STEMMERS[options.name]), **settings)
    report = start_up(make)
    stemmer = make()
    articles = stream(options.data, options.articles)
    report["ms_new"] = milliseconds(stemmer, articles)
    start = time.process_time()
    for words in articles:
        stemmer(words)
    report["ms_again"] = 1000 * (time.process_time() - start) / len(articles)
    report |= accuracy(stemmer, options.data)
    print(options.name, *(f"{key}={value:.3f}" for key, value in report.items()))


if __name__ == "__main__":
    main()
