"""The package's HTML templates, with every value escaped."""

import jinja2

_ENVIRONMENT = jinja2.Environment(
    loader=jinja2.PackageLoader("spacy_arsum", ""),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)


def render(path: str, **values: object) -> str:
    """`path` is from the package's root."""
    return _ENVIRONMENT.get_template(path).render(values).strip()
