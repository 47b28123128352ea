import json
import re
import socket
from contextlib import closing
from email.utils import formatdate
from types import SimpleNamespace

import pytest

from spacy_arsum import ConfigError, InputError
from spacy_arsum.wikipedia import Ambiguous, Missing, Throttled, Unavailable, Wikipedia, client

NOW = 1_800_000_000


@pytest.fixture
def article(wiki):
    with closing(Wikipedia(wiki.url, "me@example.org")) as wikipedia:
        yield lambda title, lang="ar": wikipedia.article(title, lang)


@pytest.fixture
def pauses(monkeypatch):
    """A clock that moves only when the client sleeps."""
    slept = []
    clock = SimpleNamespace(
        sleep=slept.append, monotonic=lambda: sum(slept), time=lambda: NOW + sum(slept)
    )
    monkeypatch.setattr(client, "time", clock)
    return slept


def test_an_article_keeps_its_prose_and_the_headings_above_prose(article):
    document = article("واحة")
    assert document.title == "واحة"
    assert document.id == "https://ar.wiki.example/wiki/واحة"
    assert document.text.split("\n\n") == [
        "الواحة أرض خضراء في وسط الصحراء. تعيش الواحة على المياه الجوفية.",
        "يزرع أهل الواحة النخيل والزيتون.",
        "التجارة",
        "كانت القوافل تتوقف في الواحة طلبا للماء.",
    ]


def test_the_links_of_every_continuation_are_concepts_without_qualifiers(article, wiki):
    assert article("واحة").concepts == ("صحراء", "قافلة", "مياه جوفية", "نخيل")
    assert [request.get("plcontinue") for request in wiki.requests] == [None, "7|0|2", "7|0|4"]


def test_recorded_replies_give_the_article_and_the_links_of_both_parts(article, wiki, data):
    first, second, extract, missing = (
        json.loads((data / "pages" / f"en-{name}.api.json").read_bytes())
        for name in ("links", "links-continued", "extract", "missing-page")
    )
    first["query"]["pages"]["23862"] |= extract["query"]["pages"]["23862"]
    wiki.script = [(200, {}, reply) for reply in (first, second, missing)]
    document = article("Python_(programming_language)", "en")
    assert document.title == "Python (programming language)"
    assert {"ALGOL", "Ada", "Pyrex"} <= set(document.concepts)
    assert not any(concept.startswith("Category:") for concept in document.concepts)
    assert "\n\nHistory\n\n" in document.text
    assert "External links" not in document.text
    assert wiki.requests[1]["plcontinue"] == first["continue"]["plcontinue"]
    with pytest.raises(Missing):
        article("NonExistentPage_WikiAPI_Test_12345", "en")


def test_a_plain_formula_is_shown_and_a_sentence_that_needs_another_is_left_out(article):
    circle = article("Circle", "en")
    assert circle.text == "The radius r fixes the size. Note that 2 == 2 == 2 holds."
    assert circle.warning == "left out: sentences that need a template or formula (1)"


@pytest.mark.parametrize("title", ["الواحات", " واحة ", "واحة#التجارة"])
def test_redirects_and_sections_lead_to_the_article(article, title):
    assert article(title).title == "واحة"


def test_a_missing_page_suggests_what_the_search_finds(article):
    with pytest.raises(Missing, match='no article "واحه"; try "واحة"'):
        article("واحه")


def test_a_page_is_missing_even_if_the_search_fails(article, wiki):
    wiki.script = [(200, {}, None), (500, {}, b"")]
    with pytest.raises(Missing, match=r'"واحه"$'):
        article("واحه")


def test_a_disambiguation_page_lists_its_namesakes_first(article):
    with pytest.raises(Ambiguous) as raised:
        article("عين")
    assert raised.value.choices == ["عين (ماء)", "واحة"]


@pytest.mark.parametrize(
    ("title", "cause"),
    [("Talk:", "no valid title"), ("fr:Oasis", "another wiki"), ("Table", "no prose")],
)
def test_a_page_that_is_no_article_is_refused(article, title, cause):
    with pytest.raises(InputError, match=cause):
        article(title)


@pytest.mark.parametrize("title", [" ", "a|b", "a\x1fb", "ع" * 128, "http://127.0.0.1/wiki/a"])
def test_what_cannot_be_a_title_is_never_sent(article, wiki, title):
    with pytest.raises(InputError):
        article(title)
    assert not wiki.requests


@pytest.mark.parametrize(
    ("address", "lang", "title"),
    [
        ("https://ar.m.wikipedia.org/wiki/%D9%88%D8%A7%D8%AD%D8%A9#x", "ar", "واحة"),
        ("\u200far.wikipedia.org/wiki/واحة?wprov=sfla1", "ar", "واحة"),
        ("Https://EN.Wikipedia.org/wiki/Solar_energy", "en", "Solar energy"),
        ("https://en.wikipedia.org/w/index.php?title=Solar+energy&oldid=5", "en", "Solar energy"),
        ("https://ar.wikipedia.org/?curid=7", "ar", "واحة"),
        ("http://ar.wikipedia.org/w/index.php?title=Old&curid=7", "ar", "واحة"),
        ("https://en.wikipedia.org/wiki/100%_(song)", "en", "100% (song)"),
        ("https://en.wikipedia.org/wiki/100%25_(song)", "en", "100% (song)"),
        ("100%_(song)", "tr", "100% (song)"),
    ],
)
def test_an_address_names_the_edition_and_the_article(article, wiki, address, lang, title):
    assert article(address, "tr").title == title
    assert {request["path"] for request in wiki.requests} == {f"/{lang}/api.php"}


@pytest.mark.parametrize(
    ("address", "code"),
    [
        ("https://en.wikipedia.org/", "bad_address"),
        ("https://en.wikipedia.org.example/wiki/Vaha", "bad_address"),
        ("https://en.wikipedia.org/wiki/a%7Cb", "bad_title"),
        ("https://en.wikipedia.org/?curid=8", "missing"),
    ],
)
def test_an_address_of_no_article_has_its_code(article, address, code):
    with pytest.raises(InputError) as raised:
        article(address)
    assert raised.value.code == code


@pytest.mark.parametrize("failure", [(500, {}, b""), (429, {"Retry-After": "600"}, b"")])
def test_a_failure_among_the_links_keeps_the_text_and_warns(article, wiki, failure):
    whole = article("واحة")
    wiki.script = [(200, {}, None), failure]
    document = article("واحة")
    assert (document.text, document.concepts) == (whole.text, whole.concepts[:2])
    assert (whole.warning, document.warning.code) == (None, "links_missing")


def test_a_title_stays_one_parameter(article, wiki):
    with pytest.raises(Missing):
        article("a&action=edit + b?")
    assert wiki.requests[0]["titles"] == "a&action=edit + b?"
    assert wiki.requests[0]["action"] == "query"


def test_a_language_cannot_change_the_address(article, wiki):
    with pytest.raises(ConfigError, match="lang must be"):
        article("واحة", "ar/../en")
    assert not wiki.requests


def test_the_user_agent_names_the_program_and_the_contact(article, wiki):
    article("Vaha", "tr")
    assert wiki.requests[0]["path"] == "/tr/api.php"
    agent = wiki.requests[0]["agent"]
    assert re.fullmatch(r"spacy-arsum/\S+ \(me@example\.org\) httpx/\S+", agent)


@pytest.mark.parametrize(
    ("refusals", "expected"),
    [
        ([(429, {"Retry-After": "7"}, b"")], [7]),
        ([(503, {"Retry-After": formatdate(NOW + 12, usegmt=True)}, b"")], [12]),
        ([(429, {}, b""), (429, {"Retry-After": "soon"}, b"")], [5, 10]),
        ([(200, {}, {"error": {"code": "ratelimited", "info": "Slow down."}})], [5]),
        ([(200, {"Retry-After": "2"}, {"error": {"code": "maxlag", "info": "Lag."}})], [2]),
    ],
)
def test_it_waits_as_long_as_it_is_asked_to(article, wiki, pauses, refusals, expected):
    wiki.script = list(refusals)
    assert article("Vaha").title == "Vaha"
    assert pauses == expected


def test_it_gives_up_after_three_refusals(article, wiki, pauses):
    wiki.script = [(429, {}, b"")] * 9
    with pytest.raises(Throttled, match="try again in 20 s"):
        article("Vaha")
    assert (len(wiki.requests), pauses) == (3, [5, 10])


def test_a_long_pause_is_reported_and_holds_for_later_titles(article, wiki, pauses):
    wiki.script = [(429, {"Retry-After": "600"}, b"")]
    for title in ("Vaha", "واحة"):
        with pytest.raises(Throttled, match="600 s"):
            article(title)
    assert (len(wiki.requests), pauses) == (1, [])


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((200, {}, {"error": {"code": "readapidenied", "info": "No."}}), "readapidenied: No."),
        ((403, {}, b""), "403 Forbidden; name yourself with --contact"),
        ((502, {}, b"<html>"), "502 Bad Gateway"),
        ((200, {}, b"<html>"), "did not answer as a MediaWiki API"),
        ((200, {}, {"hello": 1}), "did not answer as a MediaWiki API"),
        ((200, {}, {"query": {"pages": {"7": {"pageid": 7, "title": "Vaha"}}}}), "TextExtracts"),
    ],
)
def test_a_useless_reply_names_its_cause(article, wiki, reply, cause):
    wiki.script = [reply]
    with pytest.raises(Unavailable, match=cause):
        article("Vaha")


def test_continuation_that_never_ends_is_given_up(article, wiki, monkeypatch):
    monkeypatch.setattr(client, "MOST_CONTINUATIONS", 2)
    assert "not complete" in article("واحة").warning


def test_a_server_that_is_down_is_named():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unheard.getsockname()[1]}/api.php"
        with closing(Wikipedia(url)) as wikipedia, pytest.raises(Unavailable, match="cannot reach"):
            wikipedia.article("Vaha", "tr")
