import json
import sys

import pytest


@pytest.fixture
def wikipedia(arsum, wiki):
    return lambda *arguments: arsum("wikipedia", "--api-url", wiki.url, *arguments)


def test_it_prints_the_summary_and_tells_of_a_redirect(wikipedia):
    done = wikipedia("الواحات", "-c", "lead", "--sentences", 1)
    assert (done.returncode, done.stdout) == (0, "الواحة أرض خضراء في وسط الصحراء.\n")
    assert done.stderr == 'arsum: "الواحات" leads to "واحة"\n'


def test_the_record_has_the_address_and_follows_the_query(wikipedia):
    done = wikipedia("واحة", "--format", "json", "--sentences", 1, "--query", "القوافل")
    record = json.loads(done.stdout)
    assert (record["id"], record["title"]) == ("https://ar.wiki.example/wiki/واحة", "واحة")
    assert record["summary"] == "كانت القوافل تتوقف في الواحة طلبا للماء."
    assert not done.stderr


def test_a_title_is_looked_up_by_its_script_and_the_edition_is_named(wikipedia, wiki):
    pytest.importorskip("spacy_arsum_english")
    done = wikipedia("Solar energy", "--sentences", 1)
    assert done.stdout == "Solar energy is the light and heat of the sun.\n"
    assert done.stderr == "arsum: looking in the English Wikipedia; --lang chooses another\n"
    by_address = wikipedia("https://en.wikipedia.org/wiki/Solar_energy", "--sentences", 1)
    assert (by_address.stdout, by_address.stderr) == (done.stdout, "")
    assert {request["path"] for request in wiki.requests} == {"/en/api.php"}


def test_after_status_429_it_asks_for_a_contact_unless_it_has_one(wikipedia, wiki, monkeypatch):
    monkeypatch.delenv("ARSUM_CONTACT", raising=False)
    wiki.script = [(429, {"Retry-After": "600"}, b"")] * 2
    assert "600 s, and name yourself with --contact" in wikipedia("واحة").stderr
    assert wikipedia("واحة", "--contact", "me@example.org").stderr.endswith("600 s\n")


def test_html_is_a_page_of_the_whole_article(wikipedia):
    page = wikipedia("واحة", "--format", "html", "--sentences", 1).stdout
    assert page.lower().startswith("<!doctype html>")
    assert "والزيتون" in page


def test_turkish_takes_the_wikipedia_preset_and_its_concepts(wikipedia):
    pytest.importorskip("spacy_arsum_turkish")
    options = ("Vaha", "--format", "json", "--explain")
    by_language = wikipedia(*options, "--lang", "tr").stdout
    assert by_language == wikipedia(*options, "-c", "tr-wikipedia").stdout
    concepts = [one["features"]["concepts"] for one in json.loads(by_language)["sentences"]]
    assert min(concepts[:2]) > concepts[2] == 0


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["واحه"], 1, "has no article"),
        (["عين"], 1, 'disambiguation page; try "عين (ماء)"'),
        (["واحة", "--lang", "zu"], 2, "install its language plugin"),
        (["واحة", "--words", 5, "--ratio", 0.5], 2, "only one"),
        (["واحة", "--api-url", "api.php"], 2, "--api-url must be"),
        (["واحة", "--contact", "a\nb"], 2, "--contact must be"),
    ],
)
def test_a_failure_is_one_line(wikipedia, arguments, status, cause):
    done = wikipedia(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1)
    assert cause in done.stderr


def test_a_proxy_of_an_unknown_kind_is_one_line(wikipedia, monkeypatch):
    monkeypatch.setenv("all_proxy", "gopher://127.0.0.1")
    assert "proxy is unusable" in wikipedia("واحة").stderr


def test_without_httpx_it_names_the_extra(wikipedia, monkeypatch):
    monkeypatch.setitem(sys.modules, "httpx", None)
    done = wikipedia("واحة")
    assert done.returncode == 2
    assert done.stderr == "arsum: Wikipedia needs httpx: pip install 'spacy-arsum[web]'\n"
