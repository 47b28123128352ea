"""`arsum plugins`."""

import inspect
import json
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from spacy_arsum.cli import options as o
from spacy_arsum.cli.output import say

if TYPE_CHECKING:
    from spacy_arsum.config.registry import Entry


def plugins(code: o.Code = None) -> None:
    """List everything that is registered, and the plugins that failed to load."""
    from spacy_arsum.config import registry

    registry.register_files(code)
    found = registry.discovered()
    for kind, named in found.entries.items():
        say(f"arsum_{kind}")
        for name in sorted(named):
            for entry in named[name]:
                say(f"  {name}  [{entry.owner}]")
                for line in filter(None, (_description(entry), _settings(entry))):
                    say(f"      {line}")
        say("")
    for owner, cause in found.failures.items():
        say(f"error: the plugin {owner} failed to load: {cause}")
    for clash in found.clashes():
        say(f"error: {clash}")


def _description(entry: "Entry") -> str:
    """The first line of a docstring, or of a config file's opening comment."""
    if callable(entry.value):
        return (inspect.getdoc(entry.value) or "").partition("\n")[0]
    try:
        first = Path(entry.value).read_text(encoding="utf-8-sig").partition("\n")[0]
    except (OSError, TypeError, ValueError):
        return f"error: cannot read {entry.value}"
    return first.removeprefix("#").strip() if first.startswith("#") else ""


def _settings(entry: "Entry") -> str:
    from spacy_arsum.config.parts import defaults, parameters

    if not callable(entry.value):
        return ""
    shown = [
        f"{key} (required)"
        if parameters(entry.value)[key].default is inspect.Parameter.empty
        else f"{key}={json.dumps(default, ensure_ascii=False)}"
        for key, default in defaults(entry.value).items()
    ]
    return f"settings: {', '.join(shown)}" if shown else ""


def register(app: typer.Typer) -> None:
    app.command()(plugins)
