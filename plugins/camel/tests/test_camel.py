"""These use the real library, on the databases in ../shared/data/camel."""

import json
import lzma
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from spacy_arsum_camel import Camel

import spacy_arsum

DATABASES = Path(__file__).parents[4] / "shared" / "data" / "camel"
ONE_LEMMA = DATABASES / "XYZ_msa_safiyr_v1.0.db"
DB_PATH = "components.arsum_stemmer.stemmer.db_path"
TEXT = "زار السفراء المحطة في الصباح. تعمل المحطات بالطاقة الشمسية. ستفتح محطة أخرى قريبا."

# Any attempt to reach the network ends the process before it sends anything.
OFFLINE = """
import os, sys
sys.addaudithook(lambda event, _: event == "socket.getaddrinfo" and os._exit(99))
from spacy_arsum.cli import main
main()
"""

pytestmark = pytest.mark.skipif(
    not DATABASES.is_dir() and not os.environ.get("CI"), reason=f"needs {DATABASES}"
)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A user who has installed no data."""
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("CAMELTOOLS_DATA", raising=False)
    return tmp_path


@pytest.fixture(scope="module")
def full_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("camel") / "msa.db"
    path.write_bytes(lzma.decompress((DATABASES / "camel_morph_msa_rebuilt.db.xz").read_bytes()))
    return str(path)


def summarize(*options):
    command = [sys.executable, "-c", OFFLINE, "summarize", "-", "-c", "ar-camel", *options]
    return subprocess.run(command, input=TEXT, capture_output=True, encoding="utf-8")


def write_catalogue(home):
    component = {"default": "msa", "datasets": {"msa": {"path": "msa"}}}
    catalogue = {"version": "1.6.0", "packages": {}, "components": {"MorphologyDB": component}}
    folder = home / ".camel_tools" / "data" / "msa"
    folder.mkdir(parents=True)
    (home / ".camel_tools" / "catalogue.json").write_text(json.dumps(catalogue))
    return folder


@pytest.mark.parametrize("has_catalogue", [False, True])
def test_with_no_database_one_line_says_how_to_get_one(home, has_catalogue):
    if has_catalogue:
        write_catalogue(home)
    process = summarize()
    assert process.returncode == 2
    (line,) = process.stderr.splitlines()
    assert "camel_data -i" in line
    assert "db_path" in line


def test_a_database_file_needs_no_catalogue_and_no_network():
    process = summarize("--set", f"{DB_PATH}={ONE_LEMMA}")
    assert process.returncode == 0, process.stderr
    assert process.stdout.strip()
    assert process.stdout.strip() in TEXT


def test_the_installed_database_is_the_default(home):
    shutil.copy(ONE_LEMMA, write_catalogue(home) / "morphology.db")
    code = "from spacy_arsum_camel import Camel; print(ascii(Camel().root('السفراء')))"
    output = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert output.strip() == ascii("سفر")


@pytest.mark.parametrize("name", ["absent.db", "camel_morph_msa_rebuilt.db.xz", "catalogue.json"])
def test_a_file_that_is_no_database_is_named(name):
    with pytest.raises(spacy_arsum.ConfigError, match=name):
        Camel(db_path=str(DATABASES / name))


def test_the_preset_writes_every_attribute():
    doc = spacy_arsum.load("ar-camel", overrides={DB_PATH: str(ONE_LEMMA)})("وللسفراء محطة")
    known, unknown = doc
    assert (known.lemma_, known.pos_) == ("سفير", "NOUN")
    assert (known._.stem, known._.root, known._.pattern) == ("سفراء", "سفر", "فعلاء")
    assert (unknown.lemma_, unknown.pos_) == ("محطة", "PROPN")
    assert "CAMELTOOLS_DATA" not in os.environ


def test_a_database_without_abstract_patterns_gives_those_of_its_stems(tmp_path):
    """The official calima-msa-r13 is such a database."""
    lines = ONE_LEMMA.read_text(encoding="utf-8").splitlines(keepends=True)
    kept = "".join(line for line in lines if not line.startswith("DEFINE pattern_abstract"))
    (path := tmp_path / "r13.db").write_text(re.sub(r" pattern_abstract:\S*", "", kept), "utf-8")
    words = ["سفير", "وللسفير", "سفيرهم", "بالسفيرين", "محطة"]
    assert list(map(Camel(db_path=str(path)).pattern, words)) == [*["فعيل"] * 4, ""]


def test_the_likeliest_analysis_is_chosen(full_database):
    readings = Camel(db_path=full_database)(["في", "مصر", "يقولون", "الكبيرة", "2024", "،", "NASA"])
    assert readings == [
        ("في", "ADP"),
        ("مصر", "PROPN"),
        ("قال", "VERB"),
        ("كبير", "ADJ"),
        ("2024", "NUM"),
        ("،", "PUNCT"),
        ("NASA", "X"),
    ]


def test_bare_forms_and_roots(full_database):
    camel = Camel(db_path=full_database)
    words = ["وبالمحطة", "للمحطة", "للغة", "وزير", "وسيكتب"]
    assert list(map(camel.bare, words)) == ["المحطة", "المحطة", "اللغة", "وزير", "سيكتب"]
    assert (camel.root("المسؤول"), camel.root("في")) == ("سءل", "")
