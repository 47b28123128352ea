"""`arsum wikipedia`."""

from contextlib import closing
from typing import Annotated

import typer

from spacy_arsum.cli import options as o
from spacy_arsum.cli.output import complain
from spacy_arsum.errors import ConfigError

Lang = Annotated[
    str | None,
    typer.Option(metavar="CODE", help="Which Wikipedia; that of -c, or ar, if not given."),
]
Config = Annotated[
    str | None,
    typer.Option(
        "--config", "-c", metavar="NAME", help="LANG-wikipedia, or else LANG, if not given."
    ),
]


def wikipedia(
    title: Annotated[str, typer.Argument(help="The article's title.")],
    lang: Lang = None,
    config: Config = None,
    sentences: o.Sentences = None,
    words: o.WordCount = None,
    chars: o.Chars = None,
    ratio: o.Ratio = None,
    query: o.Query = None,
    output: o.Output = o.Format.TEXT,
    explain: o.Explain = False,
    settings: o.Settings = None,
    code: o.Code = None,
    api_url: o.ApiUrl = None,
    contact: o.Contact = None,
) -> int:
    """Fetch a Wikipedia article and print its summary."""
    from spacy_arsum.results.limits import Limit
    from spacy_arsum.wikipedia import Wikipedia

    limit = Limit.among(sentences=sentences, words=words, chars=chars, ratio=ratio)
    with closing(Wikipedia(api_url, contact)) as wiki:
        from spacy_arsum.api import load
        from spacy_arsum.cli import display, inputs
        from spacy_arsum.cli.printer import Printer
        from spacy_arsum.config.registry import register_files
        from spacy_arsum.pipeline.runner import Recorder

        register_files(code)
        nlp = load(config or _preset(lang or "ar"), overrides=o.overrides(settings))
        document = wiki.article(title, lang or str(nlp.lang))
    if (document.title or "").lower() != title.replace("_", " ").strip().lower():
        complain(f'"{title}" leads to "{document.title}"')
    recorder = Recorder(nlp, limit, query, explain or output == o.Format.HTML)
    printer = Printer(output, display.explanation if explain else display.summary)
    return inputs.print_each(iter([document]), recorder, printer)


def _preset(lang: str) -> str:
    from spacy_arsum.config.registry import parts
    from spacy_arsum.wikipedia import preset_for

    if lang not in parts("languages"):
        known = ", ".join(sorted(parts("languages")))
        raise ConfigError(f"--lang {lang}: install its language plugin, or choose from: {known}")
    return preset_for(lang, parts("presets"))


def register(app: typer.Typer) -> None:
    app.command()(wikipedia)
