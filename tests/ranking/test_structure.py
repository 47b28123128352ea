"""Conclusions, lists, outlines, reasons and the default length."""

import numpy as np
import pytest

import spacy_arsum
from spacy_arsum import summarize
from spacy_arsum.ranking.greedy import Greedy

CLAIM = "تقدم المدعي بدعوى يطلب فيها إلزام الشركة بدفع أجرة المستودع عن السنتين الماضيتين."
HEARING = "وعقدت الدائرة جلسة حضرها وكيل المدعي ووكيل الشركة وقدم كل منهما ما لديه من مستندات."
REASON = "لما كان العقد ثابتا ولم تقدم الشركة ما يثبت السداد فإن الدعوى تقوم على سند صحيح."
VERDICT = "حكمت الدائرة بإلزام الشركة بدفع أجرة المستودع."
OPENER = "يحق للمستأجر خلال مدة العقد أن يطلب من المؤجر ما يأتي:"
LIST = f"{CLAIM}\n{OPENER}\n1- الصيانة.\n2- نسخة من العقد.\n{HEARING}"
REPORT = f"## الدعوى\n\n{CLAIM} {HEARING}\n\n## الأسباب\n\n{REASON}"
REPORT += "\n\n## المراجع\n\nنظام الإيجار، الطبعة الثانية."


@pytest.mark.parametrize(
    "ruling",
    [
        f"الوقائع: {CLAIM} {HEARING} الأسباب: {REASON} نص الحكم: ألزمت الشركة بالدفع.",
        f"الوقائع\n{CLAIM}\n{HEARING}\n(الأسباب)\n{REASON}\nفلهذه الأسبـــاب\n{VERDICT}",
        f"{CLAIM} {HEARING} {REASON} {VERDICT}",
    ],
)
def test_a_ruling_keeps_its_verdict(ruling):
    first, second = summarize(ruling, sentences=2).sentences
    assert (first.text, second.end) == (CLAIM, len(ruling))


def test_items_rank_straight_after_their_opener():
    _, opener, first, second, _ = summarize(LIST, explain=True).sentences
    assert (first.rank, second.rank) == (opener.rank + 1, opener.rank + 2)


@pytest.mark.parametrize("words", range(13, 48, 2))
def test_an_opener_is_taken_only_with_an_item(words):
    summary = summarize(LIST, words=words).summary
    assert (OPENER in summary) == ("1- " in summary)


def test_left_over_room_gets_no_scrap():
    assert summarize(f"{CLAIM} {HEARING} {REASON} وكان ذلك متوقعا جدا.", words=20).summary == CLAIM


def test_a_story_is_not_started_twice():
    first = "أخمد رجال الإطفاء حريقا في مصنع الورق بالمنطقة الصناعية، بحسب صحف محلية."
    again = "تمكن رجال الإطفاء فجر الأحد من السيطرة على حريق في مصنع الورق بالمنطقة الصناعية."
    new = "وقررت المحافظة إغلاق الطريق السريع حتى المساء ونقل السكان إلى مدرسة قريبة."
    result = summarize(f"{first} {again} {new}", sentences=2, explain=True)
    assert result.summary == f"{first} {new}"
    assert result.sentences[1].reason == "repeats sentence 1"


def test_reasons_are_given_only_with_explain():
    text = f"بيروت (رويترز) - {CLAIM} {HEARING} {CLAIM}"
    reasons = [one.reason for one in summarize(text, explain=True).sentences]
    assert reasons == ["furniture", None, None, "repeats sentence 2"]
    assert "reason" not in summarize(text).record()["sentences"][0]


def test_an_outline_has_lines_under_each_main_heading_but_the_references():
    result = spacy_arsum.outline(REPORT, sentences=1)
    assert result.record()["outline"] == [
        {"heading": "الدعوى", "text": CLAIM},
        {"heading": "الأسباب", "text": REASON},
    ]


def test_only_the_default_length_stops_at_fifteen_sentences():
    text = " ".join(f"وصلت القافلة رقم {n} إلى الميناء." for n in range(100))
    assert len(summarize(text).sentences) == 15
    assert len(summarize(text, ratio=0.3).sentences) == 30


def test_drawing_on_long_sections_weighs_each_sentence_a_bounded_number_of_times():
    class Counted(list):
        reads = 0

        def __getitem__(self, index):
            self.reads += 1
            return super().__getitem__(index)

    def reads_per_sentence(size):
        terms, zeros = Counted([index] for index in range(size)), [0.0] * size
        Greedy(
            values=np.random.default_rng(0).normal(size=size).tolist(),
            terms=terms,
            leaning=zeros,
            sections=[index % 3 for index in range(size)],
            kept=(),
            redundancy=0.3,
            duplicate=0.85,
            paraphrase=zeros,
            spread=0.1,
        ).order(range(size))
        return terms.reads / size

    assert reads_per_sentence(3000) < 1.5 * reads_per_sentence(300)
