"""Writes a new plugin from the templates in this folder."""

import re
from pathlib import Path
from string import Template

import spacy

from spacy_arsum.config.presets import preset_names
from spacy_arsum.errors import ConfigError
from spacy_arsum.lang.scripts import commonest_script

TEMPLATES = Path(__file__).parent
ANY_LANGUAGE = "xx"


def write_plugin(folder: Path, kind: str, lang: str | None) -> None:
    name = folder.name
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*(?:[-_][A-Za-z0-9]+)*", name):
        raise ConfigError(f"{name!r} cannot name a package; use letters, digits, - and _")
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise ConfigError(f"{folder} exists already; choose another name")
    if name in preset_names():
        raise ConfigError(f"there is a preset {name!r} already; choose another name")
    module = f"{name.lower().replace('-', '_')}_arsum"
    values = {"name": name, "module": module, "distribution": module.replace("_", "-")}
    if kind == "language":
        values |= _language(name, lang)
    # A language has a preset that goes by its code. Another name for it needs a hook.
    alias = ["alias.py"] if values.get("code", name) != name else []
    targets = {
        "pyproject.toml": ["pyproject.toml"],
        "README.md": ["README.md"],
        f"{module}/__init__.py": [f"{kind}.py", *alias],
        f"tests/test_{module}.py": [f"test_{kind}.py"],
    }
    for target, templates in targets.items():
        text = "".join((TEMPLATES / f"{one}.in").read_text(encoding="utf-8") for one in templates)
        (folder / target).parent.mkdir(parents=True, exist_ok=True)
        (folder / target).write_text(Template(text).substitute(values), encoding="utf-8")


def _language(name: str, lang: str | None) -> dict[str, str]:
    code = lang or name
    try:
        language = spacy.util.get_lang_class(code)
    except ImportError:
        if lang:
            raise ConfigError(f"--lang {lang}: spaCy has no such code; xx serves any") from None
        language = spacy.util.get_lang_class(ANY_LANGUAGE)
    if language.lang in preset_names():
        raise ConfigError(f"the language {language.lang!r} is installed already; see --lang")
    script = commonest_script("".join(sorted(language.Defaults.stop_words)))
    return {
        "code": str(language.lang),
        "language": name if language.lang == ANY_LANGUAGE else language.__name__,
        "script": f'"{script}"' if script else "None",
    }
