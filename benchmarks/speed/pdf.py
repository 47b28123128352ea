"""Reading PDFs, beside pypdf, which only lists a page's text in the order of drawing."""

import html
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdf
from playwright.sync_api import sync_playwright

from benchmarks.speed.timing import Rows
from benchmarks.texts import articles
from spacy_arsum import InputError
from spacy_arsum.readers import read

SAMPLES = Path(__file__).parents[2] / "tests" / "readers" / "pdfs"
WORDS_A_PAGE = 350


def pdf_files(data: Path) -> Rows:
    """Short files, by the program that made them."""
    yield ["producer", "files", "ms a file", "× pypdf"]
    groups: dict[str, list[Path]] = {}
    for path in [*sorted(SAMPLES.glob("*.pdf")), *sorted((data / "pages").glob("*.pdf"))]:
        about = pypdf.PdfReader(path).metadata
        producer = about.producer.split()[0] if about and about.producer else "not named"
        groups.setdefault(producer, []).append(path)
    groups["all"] = [path for paths in groups.values() for path in paths]
    for producer, paths in groups.items():
        ours, theirs = map(sum, zip(*(_race(path, turns=5) for path in paths), strict=True))
        yield [producer, str(len(paths)), f"{ours / len(paths):.1f}", f"{theirs / ours:.2f}"]


def pdf_growth(data: Path) -> Rows:
    """Arabic articles, printed by Chromium."""
    yield ["pages", "ms a page", "× pypdf"]
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for pages in (5, 50, 500):
            texts = (html.escape(text) for text in articles(data, pages, WORDS_A_PAGE))
            body = "<p style='break-before: page'>".join(
                text.replace("\n\n", "<p>") for text in texts
            )
            tab.set_content(f"<html dir=rtl><body style='font: 10pt Noto Naskh Arabic'><p>{body}")
            tab.pdf(path=(path := Path(folder) / "printed.pdf"), format="A4")
            count = len(pypdf.PdfReader(path).pages)
            ours, theirs = _race(path, turns=3 if pages < 100 else 1)
            yield [str(count), f"{ours / count:.1f}", f"{theirs / ours:.2f}"]


def _race(path: Path, turns: int) -> tuple[float, float]:
    """Our least time and pypdf's, which leaves out importing and loading the dictionary."""

    def ours() -> None:
        with suppress(InputError):  # A garbled file is read whole before it is refused.
            list(read(path))

    def theirs() -> None:
        for page in pypdf.PdfReader(path).pages:
            page.extract_text()

    times = [(_milliseconds(ours), _milliseconds(theirs)) for _ in range(turns)]
    return min(one for one, _ in times), min(one for _, one in times)


def _milliseconds(work: Callable[[], None]) -> float:
    started = time.process_time()
    work()
    return 1000 * (time.process_time() - started)
