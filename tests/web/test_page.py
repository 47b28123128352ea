import re

import pytest
from playwright.sync_api import expect

import spacy_arsum

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1366, "height": 768}}
expect.set_options(timeout=30_000)


@pytest.fixture
def visit(browser, service):
    """Opens the page. It must raise no error, break no policy and ask no other origin."""
    home, faults = str(service.base_url), []

    def note(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    def opened(device=DESKTOP, locale="en"):
        permissions = ["clipboard-read", "clipboard-write"]
        page = browser.new_page(**device, locale=locale, permissions=permissions)
        page.on("pageerror", faults.append)
        page.on("console", note)
        page.on("request", lambda sent: sent.url.startswith(home) or faults.append(sent.url))
        page.goto(home)
        expect(page.locator("#method")).to_have_value("ar")
        return page

    yield opened
    for context in browser.contexts:
        context.close()
    assert not faults


def summarize(page, text):
    page.fill("#text", text)
    page.click("#submit")
    expect(page.locator("#result")).to_be_visible()


def expect_summary(page, text, **options):
    result = spacy_arsum.summarize(text, **options)
    sentences = [sentence.text for sentence in result.sentences]
    expect(page.locator("#summary li:visible")).to_have_text(sentences)
    assert page.locator("#source mark").all_text_contents() == sentences
    return result


def copied(page):
    page.click("#copy")
    expect(page.locator("#copy")).to_have_attribute("data-text", "copied")
    return page.evaluate("(window.clipboard ?? navigator.clipboard).readText()")


@pytest.mark.parametrize(("device", "locale"), [(PHONE, "ar"), (DESKTOP, "en")])
def test_a_pasted_text_at_any_length_with_no_further_request(visit, article_text, device, locale):
    page = visit(device, locale)
    summarize(page, article_text)
    result = expect_summary(page, article_text)
    expect(page.locator("#keyphrases button")).to_have_text([p.text for p in result.keyphrases])
    expect(page.locator("#summary li:visible").first).to_be_in_viewport()
    page.context.set_offline(True)
    for count in (1, 9, 3):
        page.fill("#length", str(count))
        result = expect_summary(page, article_text, sentences=count)
    assert copied(page) == result.text
    assert page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]
    page.click("#submit")
    expect(page.locator("#problem-text")).to_have_attribute("data-text", "errors.offline")


def test_markup_emoji_headings_and_repeats(visit):
    markup = "كتب الطالب <img src=x onerror=alert(1)> و<b>وسما</b> في الدفتر."
    text = f"عنوان 😀 الخبر\n\nفاز 🏆 الفريق 𝐀 بالكأس. {markup} فرح الناس. فرح الناس."
    page = visit()
    summarize(page, text)
    page.focus("#length")
    page.keyboard.press("End")
    result = expect_summary(page, text, sentences=99)
    assert len(result.sentences) == 3
    assert page.locator("#result img, #result b").count() == 0
    expect(page.locator("#source p")).to_have_text(text.split("\n\n"))
    # As on a phone that reaches the service over plain HTTP.
    page.evaluate("window.clipboard = navigator.clipboard; delete Navigator.prototype.clipboard")
    assert copied(page) == result.text


def test_the_interface_turns_around_and_the_text_keeps_its_direction(visit, article_text):
    page = visit(locale="ar-EG")
    summarize(page, article_text)

    def form_is_left():
        return (
            page.locator("#form").bounding_box()["x"] < page.locator("#result").bounding_box()["x"]
        )

    assert not form_is_left()
    page.get_by_role("button", name="English").click()
    assert form_is_left()
    expect(page.locator("#count")).to_contain_text("sentences")
    expect(page.locator("#summary")).to_have_css("direction", "rtl")
    page.reload()
    expect(page.locator("#submit")).to_have_text("Summarize")
    keys = """async () => {
        const { STRINGS } = await import("./page/strings.js");
        const keys = (table) => [table, table.errors, table.methods].flatMap(Object.keys);
        return [keys(STRINGS.ar), keys(STRINGS.en)];
    }"""
    arabic, english = page.evaluate(keys)
    assert arabic == english


def test_the_keyboard_alone_is_enough(visit, article_text):
    page = visit()

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    press("Tab", "Tab", "Tab")
    page.keyboard.insert_text(article_text)
    press("Control+Enter")
    expect(page.locator("#result")).to_be_focused()
    press("Tab", "Home", "ArrowRight")
    phrase = expect_summary(page, article_text, sentences=2).keyphrases[0].text
    press("Tab", "Enter")
    expect(page.get_by_role("button", name=phrase, pressed=True)).to_be_focused()
    expect_summary(page, article_text, sentences=2, query=phrase)
    summarize(page, "هطل المطر على الجبل.")
    expect(page.locator("#query")).to_have_value("")


def test_an_upload_is_read_once_for_any_method(visit, article_text):
    page, uploads = visit(PHONE), []
    page.on("request", lambda sent: sent.url.endswith("/read") and uploads.append(sent))
    page.get_by_role("radio", name="File").check()
    file = {"name": "خبر.txt", "mimeType": "text/plain", "buffer": article_text.encode("cp1256")}
    page.set_input_files("#file", file)
    expect_summary(page, article_text)
    page.select_option("#method", "lead")
    expect_summary(page, article_text, config="lead")
    assert len(uploads) == 1


def test_wikipedia_offers_choices_takes_an_address_and_gets_credit(visit, wiki):
    page = visit(PHONE)
    page.get_by_role("radio", name="Wikipedia").check()
    page.fill("#article", "https://ar.m.wikipedia.org/wiki/%D8%B9%D9%8A%D9%86")
    page.press("#article", "Enter")
    expect(page.get_by_role("alert")).to_contain_text("Several articles")
    page.get_by_role("button", name="واحة").click()
    expect(page.locator("#result-title")).to_have_text("واحة")
    wiki.requests.clear()
    page.select_option("#method", "lead")
    expect(page.locator("#summary li:visible")).to_have_text(["الواحة أرض خضراء في وسط الصحراء."])
    expect(page.locator("#credit a")).to_have_attribute("href", re.compile(r"^https://ar\.wiki"))
    assert not wiki.requests


def test_the_language_follows_the_text_until_the_user_chooses_one(visit):
    pytest.importorskip("spacy_arsum_english")
    page = visit(PHONE, "ar")
    summarize(page, "Rain fell on the hills. The dam filled with water.")
    expect(page.locator("#language")).to_have_value("en")
    expect(page.locator("#summary")).to_have_css("direction", "ltr")
    page.select_option("#language", "ar")
    expect(page.get_by_role("alert")).to_have_text("النص ليس باللغة المختارة.")
    expect(page.locator("#result")).to_be_hidden()
