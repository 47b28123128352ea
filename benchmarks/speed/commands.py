"""The command, by the clock."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.speed.timing import Rows, isolated, race
from benchmarks.texts import feed

ARSUM = ("-m", "spacy_arsum")
REPEATS = 3


def start_up(data: Path) -> Rows:
    yield ["command", "s", "× `import spacy`"]
    example = Path(__file__).parents[2] / "examples" / "solar.txt"
    commands = {
        'python -c "import spacy"': ("-c", "import spacy"),
        "arsum --help": (*ARSUM, "--help"),
        "arsum summarize FILE": (*ARSUM, "summarize", str(example)),
    }
    rounds = [[_seconds(*arguments) for arguments in commands.values()] for _ in range(REPEATS)]
    best = [min(times) for times in zip(*rounds, strict=True)]
    for label, seconds in zip(commands, best, strict=True):
        yield [f"`{label}`", f"{seconds:.2f}", f"{seconds / best[0]:.2f}"]


def batch(data: Path) -> Rows:
    """Processor time counts every process of the job, less that of a job with one article.

    The jobs and the peer take turns, and each figure is a median of the rounds.
    """
    yield ["`arsum batch` on the whole feed", "s", "ms an article", "× xberg"]
    texts = feed(data)
    for workers in ("1", "2"):
        rounds = []
        for _ in range(REPEATS):
            (xberg,) = isolated(race, ["xberg"], texts)
            (_, loading), (seconds, spent) = (_job(some, workers) for some in (texts[:1], texts))
            ms = 1000 * (spent - loading) / len(texts)
            rounds.append((seconds, ms, xberg / ms))
        seconds, ms, ratio = map(median, zip(*rounds, strict=True))
        yield [f"`--workers {workers}`", f"{seconds:.1f}", f"{ms:.2f}", f"{ratio:.2f}"]


def _job(texts: list[str], workers: str) -> tuple[float, float]:
    """Seconds by the clock, and of the processor."""
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "in.jsonl"), Path(folder, "out.jsonl")
        rows = (json.dumps({"text": text}, ensure_ascii=False) for text in texts)
        source.write_text("\n".join(rows), encoding="utf-8")
        before, started = os.times(), time.perf_counter()
        command = [sys.executable, *ARSUM, "batch", source, "-o", target, "--workers", workers]
        # Status 1 says that some articles were refused, as a few of the feed's are.
        if subprocess.run(list(map(str, command)), capture_output=True).returncode > 1:
            raise RuntimeError("the batch job did not run")
        if target.read_bytes().count(b"\n") != len(texts):
            raise RuntimeError("the batch job broke off")
        seconds, after = time.perf_counter() - started, os.times()
    user = after.children_user - before.children_user
    return seconds, user + after.children_system - before.children_system


def _seconds(*arguments: str) -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return time.perf_counter() - started
