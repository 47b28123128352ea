"""A digest as one page. Its styles are inline, since mail programs drop style sheets."""

from collections.abc import Sequence

from spacy_arsum.results.view.templates import render
from spacy_arsum.stories.story import Story

RIGHT_TO_LEFT = ("ar", "fa", "he", "ur")


def page(stories: Sequence[Story], failures: int = 0, language: str = "ar") -> str:
    return render(
        "stories/page.html",
        is_web_address=is_web_address,
        stories=stories,
        failures=failures,
        language=language,
        direction="rtl" if language in RIGHT_TO_LEFT else "ltr",
    )


def is_web_address(url: str | None) -> bool:
    return (url or "").lower().startswith(("http://", "https://"))
