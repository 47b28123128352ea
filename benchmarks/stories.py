"""Fits the joint summary's weights, and times `arsum digest` beside `arsum batch`.

python -m benchmarks.stories DATA [--speed]
"""

import argparse
import lzma
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from benchmarks.result_sections.stories import analysed, fitted


def cost(*arguments: str | Path) -> tuple[float, float]:
    """The CPU seconds of a command with its workers, and its largest process in megabytes."""
    command = [sys.executable, "-m", "spacy_arsum", *arguments]
    with TemporaryFile() as output:
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        # An unreadable article gives status 1, but so does a crash.
        if os.waitstatus_to_exitcode(status) not in (0, 1) or not output.tell():
            raise SystemExit(f"arsum {arguments[0]} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def speed(data: Path) -> None:
    lines = lzma.decompress((data / "arabic/feed.jsonl.xz").read_bytes()).splitlines(True)
    with TemporaryDirectory() as folder:
        whole, tenth = Path(folder, "whole.jsonl"), Path(folder, "tenth.jsonl")
        whole.write_bytes(b"".join(lines))
        tenth.write_bytes(b"".join(lines[:1000]))
        batch, _ = cost("batch", whole, "-o", "-")
        digest, megabytes = cost("digest", whole, "--format", "json")
        small, _ = cost("digest", tenth, "--format", "json")
    print(f"{len(lines):,} articles: {digest:.1f} s of CPU, {megabytes:.0f} MB")
    print(f"{digest / batch:.2f} × arsum batch; {digest / small:.1f} × a digest of 1,000")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA", help="the folder of corpora")
    parser.add_argument("--speed", action="store_true", help="time the command instead")
    arguments = parser.parse_args()
    if arguments.speed:
        speed(arguments.data)
    else:
        print({name: round(w, 3) for name, w in fitted(analysed(arguments.data)).items()})


if __name__ == "__main__":
    main()
