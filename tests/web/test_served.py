import sys

import pytest

from spacy_arsum import ConfigError, LanguageData
from spacy_arsum.web.served import PipelineInfo, by_served_name, choose_pipeline, light_presets

PIPELINES = [
    PipelineInfo(name, name[:2], "", "ltr")
    for name in ("ar-news", "ar", "tr", "tr-wikipedia", "en")
]


@pytest.mark.parametrize(
    ("config", "lang", "wiki", "expected"),
    [
        (None, None, False, "ar-news"),
        (None, None, True, "ar-news"),
        (None, "tr", False, "tr"),
        (None, "tr", True, "tr-wikipedia"),
        ("tr", None, True, "tr"),
        ("ar", "ar", False, "ar"),
    ],
)
def test_a_request_gets_what_it_names_or_its_languages_default(config, lang, wiki, expected):
    assert choose_pipeline(PIPELINES, config, lang, wiki).name == expected


def test_a_config_of_another_language_is_refused():
    with pytest.raises(ConfigError, match="is for 'en', not 'tr'"):
        choose_pipeline(PIPELINES, "en", "tr", wiki=False)


def test_by_default_a_plugins_language_is_served_but_not_its_other_presets(plug_in):
    plug_in("languages", "fa", lambda: LanguageData(name="Persian"))
    plug_in("presets", "fa-wikipedia", dict)
    plug_in("presets", "fa-large", dict)
    presets = light_presets()
    assert presets[0] == "ar"
    assert {"lead", "fa", "fa-wikipedia"} <= set(presets)
    assert "fa-large" not in presets


def test_files_are_served_by_names_that_must_differ(tmp_path):
    config = tmp_path / "news.cfg"
    config.touch()
    assert by_served_name([str(config), "ar", "ar"]) == {"news": str(config), "ar": "ar"}
    with pytest.raises(ConfigError, match="both be served as 'news'"):
        by_served_name([str(config), "news"])


def test_without_the_extra_the_command_names_it(arsum, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    done = arsum("serve")
    assert done.returncode == 2
    assert done.stderr == "arsum: serve needs uvicorn: pip install 'spacy-arsum[web]'\n"
