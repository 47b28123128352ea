"""A digest as one page. Its styles are inline, since mail programs drop style sheets."""

from collections.abc import Sequence
from importlib.resources import files

from jinja2 import Environment

from spacy_arsum.stories.story import Story

RIGHT_TO_LEFT = ("ar", "fa", "he", "ur")


def page(stories: Sequence[Story], failures: int = 0, language: str = "ar") -> str:
    environment = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.tests["web_address"] = is_web_address
    template = files(__package__).joinpath("page.html").read_text(encoding="utf-8")
    return environment.from_string(template).render(
        stories=stories,
        failures=failures,
        language=language,
        direction="rtl" if language in RIGHT_TO_LEFT else "ltr",
    )


def is_web_address(url: str | None) -> bool:
    return (url or "").lower().startswith(("http://", "https://"))
