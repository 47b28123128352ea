import quopri

import pytest

from spacy_arsum.documents import Heading
from spacy_arsum.errors import InputError

TITLE, HEADING = "ميناء جديد", "حركة السفن"
FIRST, SECOND = "زار الوفد ميناء المدينة.", "تصل السفن كل صباح محملة بالقمح."
TEXT = f"{FIRST}\n\n{HEADING}\n\n{SECOND}"
PARAGRAPHS = [
    f"وصلت السفينة رقم {n} إلى ميناء المدينة صباحا محملة بالقمح، وبدأ العمال تفريغها قبل الظهر."
    for n in range(7)
]
NOISE = "هذا كلام طويل لا علاقة له بالخبر كتبه أحد القراء أو وضعه الموقع بجانبه."


def box(opening, *numbers):
    paragraphs = "".join(f"<p>{PARAGRAPHS[n]}</p>" for n in numbers)
    return f"<{opening}>{paragraphs}</{opening.split()[0]}>"


@pytest.mark.parametrize("encoding", ["utf-8", "windows-1256", "utf-16"])
def test_a_page_gives_its_article_without_the_rest(saved, encoding):
    page = (
        f'<html><head><meta charset="{encoding}"><title>الموقع</title><script>go()</script></head>'
        f'<body><nav><a href="/">الرئيسية</a></nav><article><h1>{TITLE}</h1>'
        f"<p>زار <b>الوفد</b>\n ميناء المدينة.</p><h2>{HEADING}</h2><p>{SECOND}</p></article>"
        "<footer>جميع الحقوق محفوظة</footer></body></html>"
    )
    [found] = saved("a.html", page, encoding)
    assert (found.title, found.text) == (TITLE, TEXT)
    assert found.headings == (Heading(len(FIRST) + 2, TEXT.index(SECOND) - 2, 2),)


def test_two_line_breaks_part_paragraphs(saved):
    [found] = saved(
        "a.html", f"<article><p>{FIRST}<br><br>{HEADING}<br> <br>{SECOND}</p></article>"
    )
    assert found.text == TEXT


def test_a_page_with_no_article_says_so(saved):
    with pytest.raises(InputError, match="no article text"):
        saved("a.html", "<body><div id='app'></div><noscript>Enable scripts.</noscript></body>")


BODY, AD = 'div class="article-body"', '<div class="ad">إعلان</div>'
REST = box(BODY, *range(1, 7))


@pytest.mark.parametrize(
    "article",
    [
        f'<div class="lead">{PARAGRAPHS[0]}</div>{REST}',
        f"<header><p><b>{PARAGRAPHS[0]}</b></p></header><figure><p>{NOISE}</p></figure>{REST}",
        f'<h2>{PARAGRAPHS[0]}</h2><p class="author-bio">{NOISE}</p>{REST}',
        f"<div>{box(BODY, 0, 1, 2)}</div>{AD}<div>{box(BODY, 3, 4, 5, 6)}</div>",
        f"<div>{box(BODY, 0, 1)}</div>{AD}<div>{box(BODY, 2, 3, 4)}</div>{box(BODY, 5, 6)}",
        box(BODY, 0, 1, 2, 3) + AD + box('div class="article-body-continued"', 4, 5, 6),
        box(BODY, 0, 1, 2, 3) + AD + box('div class="paywall"', 4, 5, 6),
        box("article", 0, 1, 2, 3) + AD + box("article", 4, 5, 6),
        "".join(
            f"<div><{BODY}>{'<br><br>'.join(PARAGRAPHS[n : n + 4])}</div></div>" for n in (0, 4)
        ),
        f"{box(BODY, *range(7))}<h3>المزيد</h3><div><p>{NOISE}</p><p>و{NOISE}</p></div>",
        f"<article>{box(BODY, 0, 1, 2, 3)}{AD}{box('section', 4, 5, 6)}</article>",
        f'{box(BODY, *range(7))}<div style="display: none"><{BODY}><p>{NOISE}</p></div></div>',
    ],
    ids=len,
)
def test_an_article_is_whole_however_the_page_boxes_it(saved, article):
    other = f"<{BODY}><p>{NOISE}</p></div>"
    page = (
        f"<html><title>{TITLE}</title><body><p>{NOISE}</p><h1>{TITLE}</h1>{article}"
        f'<div id="comments">{other}</div><aside>{other}</aside><h1>خبر آخر</h1><div>{other}</div>'
    )
    [found] = saved("a.html", page)
    assert (found.text.split("\n\n"), found.headings) == (PARAGRAPHS, ())


def test_a_power_stays_a_power(saved):
    [found] = saved("a.html", "<article><p>It holds 10<sup>6</sup> t of CO<sub>2</sub>.</p>")
    assert found.text == "It holds 10⁶ t of CO₂."


def test_unclosed_tags_lose_no_text_in_silence(saved):
    page = "<body>{}" + box("div", *range(7))
    assert saved("a.html", page.format("<div>" * 300))[0].text.endswith(PARAGRAPHS[-1])
    with pytest.raises(InputError, match="cannot be read past line 1"):
        saved("a.html", page.format("<div>" * 3000))


@pytest.mark.parametrize(("name", "encoding"), [("a.mhtml", "utf-8"), ("saved", "cp1256")])
def test_a_page_saved_by_a_phone(saved, name, encoding):
    page = f"<html><body><article><h1>{TITLE}</h1>{box('div', *range(7))}</article></body></html>"
    part = b"--B\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n"
    content = (
        b"From: <Saved by Blink>\nMIME-Version: 1.0\n"
        b'Content-Type: multipart/related;\n\ttype="text/html";\n\tboundary="B"\n\n'
        + part
        + quopri.encodestring(page.encode(encoding))
        + b"\n"
        + part
        + b"<p>A frame.</p>\n--B--\n"
    )
    [found] = saved(name, content.replace(b"\n", b"\r\n"))
    assert (found.title, found.text.split("\n\n")) == (TITLE, PARAGRAPHS)
