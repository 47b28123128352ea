import bz2
from xml.sax.saxutils import escape

import pytest

from spacy_arsum.documents import Document, Heading
from spacy_arsum.errors import InputError
from spacy_arsum.readers import wikitext_document
from spacy_arsum.readers.html_blocks import parse_html
from spacy_arsum.readers.wikipedia.html import wikipedia_tree_document

WIKITEXT = """{{صندوق معلومات|الاسم=صحار}}
'''صحار''' ({{لغة-إنج|Sohar}}) مدينة في [[سلطنة عمان|عمان]] تشتهر ب[[النحاس]].<ref>''مصدر</ref>
[[ملف:Port.jpg|تصغير|صورة [[ميناء]]]]
== الميناء ==
{| class="wikitable"
| خلية
|}
* طوله {{حول|6|كم}} ويتبع [https://example.com الهيئة].
== قسم فارغ ==
== مراجع ==
=== كتب ===
* كتاب عن المدينة.
[[تصنيف:مدن]] [[en:Sohar]]
"""
BODY = """
<div class="hatnote">لمعان أخرى، انظر غيرها.</div>
<table class="infobox"><tr><td>خلية</td></tr></table>
<p><b>صحار</b> مدينة في <a href="/wiki/X">عمان</a> تشتهر ب<a rel="mw:WikiLink"
href="./Y">النحاس</a>.<sup
class="reference"><a href="#cite">[1]</a></sup></p>
<figure><figcaption>صورة <a href="/wiki/Z">ميناء</a></figcaption></figure>
<div class="mw-heading"><h2>الميناء</h2><span class="mw-editsection">[عدل]</span></div>
<ul><li>طوله 6 <a href="/wiki/Help:Units">كم</a> ويتبع
<a class="external" href="https://example.com/wiki/A">الهيئة</a>.</li></ul>
<h2>قسم فارغ</h2><h2>مراجع</h2><h3>كتب</h3><ul><li>كتاب عن المدينة.</li></ul>
"""
EXPECTED = Document(
    id="",
    title="صحار",
    text="صحار مدينة في عمان تشتهر بالنحاس.\n\nالميناء\n\nطوله 6 كم ويتبع الهيئة.",
    headings=(Heading(35, 42, 2),),
    concepts=("عمان", "بالنحاس"),
)


def export(*pages):
    return (
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">{"".join(pages)}</mediawiki>'
    )


def page(number, *texts, namespace=0, extra=""):
    revisions = "".join(f"<revision><id>9</id><text>{escape(t)}</text></revision>" for t in texts)
    return (
        f"<page><title>صحار</title><ns>{namespace}</ns><id>{number}</id>{extra}{revisions}</page>"
    )


def test_wikitext_and_html_give_the_same_document():
    assert wikitext_document(WIKITEXT, "صحار") == EXPECTED
    assert wikipedia_tree_document(parse_html(f"<title>صحار</title>{BODY}")) == EXPECTED


def test_a_link_with_a_suffix_is_the_whole_word():
    assert wikitext_document("Bir [[eyalet]]tir, [[Dune: Part Two]].").concepts == (
        "eyalettir",
        "Dune: Part Two",
    )


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("{{lang|fr|2=Paris}} {{lang|fr|text=Paris}}", "Paris Paris"),
        ("{{وإو|تر=John|عر=جون}} {{هجري|145}}", "جون 145 هـ"),
        ("{{convert|10|to(-)|20|km2|mi}} {{cvt|6|ft|2|in|m|1}}", "10 to 20 km² 6 ft 2 in"),
        ("{{frac|2|3|4}} 10<sup>6</sup> <math>x+1</math>", "2 3/4 10⁶ x+1"),
        ("[[doi:10.1/x|a paper]]{{citation needed|date=May}} ({{unknown|1}})", "a paper"),
    ],
)
def test_templates_in_a_sentence_show_their_words(source, shown):
    document = wikitext_document(f"{{{{Banner}}}}\nIt is\0 {source} now.{{{{note to self}}}}")
    assert (document.text, document.warning) == (f"It is {shown} now.", None)


@pytest.mark.parametrize(
    "sentence", ["By J. Doe: {{verse|2|255}}.", "{{Mayor}} rules.", r"It is <math>\pi</math> wide."]
)
def test_a_sentence_with_a_hole_is_left_out_and_counted(sentence):
    document = wikitext_document(f"First. {sentence} Last.\n== A ==\n{sentence}")
    assert document.text == "First. Last."
    assert document.warning == "left out: sentences that need a template or formula (2)"


def test_a_page_saved_from_a_browser(saved):
    source = (
        '<body><p>القائمة</p><h1 id="firstHeading">صحار</h1>'
        '<div class="mw-parser-output">شارة</div>'
        f'<div class="mw-content-rtl mw-parser-output">{BODY}</div>التذييل</body>'
    )
    [found] = saved("a.html", source)
    assert (found.title, found.text, found.concepts) == ("صحار", EXPECTED.text, EXPECTED.concepts)


def test_a_dump_gives_the_last_revision_of_each_article(saved):
    dump = export(
        page(1, "قديم", WIKITEXT),
        page(2, "نقاش", namespace=1),
        page(3, "#تحويل", extra="<redirect/>"),
        page(4, "مقالة أخرى."),
    )
    found = saved("arwiki-latest-pages-articles1.xml-p1p340838.bz2", bz2.compress(dump.encode()))
    assert [(one.id, one.text) for one in found] == [(1, EXPECTED.text), (4, "مقالة أخرى.")]


def test_an_export_that_was_cut_short_says_so(saved):
    with pytest.raises(InputError, match="cut short"):
        saved("a.xml", export(page(1, "نص."), page(2, "نص."))[:-30])
