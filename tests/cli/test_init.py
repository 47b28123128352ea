import runpy

import pytest

import spacy_arsum
from spacy_arsum.config.registry import register_files


@pytest.mark.parametrize("preset", ["ar", "qaroush-score"])
def test_a_printed_config_is_the_preset(arsum, tmp_path, article_text, preset):
    path = tmp_path / "mine.cfg"
    path.write_text(arsum("init", "config", preset).stdout, encoding="utf-8")
    assert "abbreviations = []" in path.read_text(encoding="utf-8")
    ours, theirs = (spacy_arsum.summarize(article_text, config=c) for c in (path, preset))
    assert ours == theirs


def test_spacy_assembles_a_printed_config(arsum, python, tmp_path, article_text):
    (tmp_path / "ar.cfg").write_text(arsum("init", "config", "ar").stdout, encoding="utf-8")
    assert python("-m", "spacy", "assemble", tmp_path / "ar.cfg", tmp_path / "out").returncode == 0
    assembled = spacy_arsum.summarize(article_text, config=tmp_path / "out")
    assert assembled == spacy_arsum.summarize(article_text)


@pytest.mark.parametrize(
    ("name", "options", "language"),
    [
        ("my-quotes", [], "ar"),
        ("persian", ["--kind", "language", "--lang", "fa"], "fa"),
        ("de", ["--kind", "language"], "de"),
        ("klingon", ["--kind", "language"], "xx"),
    ],
)
def test_a_new_plugin_has_a_preset_of_its_name(arsum, tmp_path, plug_in, name, options, language):
    assert arsum("init", "plugin", tmp_path / name, *options).returncode == 0
    (module,) = (tmp_path / name).glob("*_arsum/__init__.py")
    register_files([module])
    assert spacy_arsum.load(name).lang == language


def test_a_new_languages_tests_pass_with_its_own_text(arsum, tmp_path, plug_in):
    arsum("init", "plugin", tmp_path / "persian", "--kind", "language", "--lang", "fa")
    register_files([tmp_path / "persian" / "persian_arsum" / "__init__.py"])
    written = runpy.run_path(tmp_path / "persian" / "tests" / "test_persian_arsum.py")
    tests = [test for name, test in written.items() if name.startswith("test_")]
    assert len(tests) == 2
    for test in tests:
        test.__globals__["TEXT"] = "کتابخانه باز است. مردم کتاب دارند."
        test()


@pytest.mark.parametrize(
    ("name", "cause"),
    [("lead", "preset 'lead' already"), ("1 x", "cannot name"), ("kept", "exists")],
)
def test_a_wrong_name_writes_nothing(arsum, tmp_path, name, cause):
    (tmp_path / "kept").write_text("mine")
    done = arsum("init", "plugin", tmp_path / name)
    assert (done.returncode, [path.name for path in tmp_path.iterdir()]) == (2, ["kept"])
    assert cause in done.stderr
