import json
import random
import re
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spacy_arsum
from spacy_arsum import Article, ConfigError, LanguageData
from spacy_arsum.keyphrases.salient import model
from spacy_arsum.keyphrases.salient.extractor import Salient
from spacy_arsum.keyphrases.salient.features import FEATURES

NEWS = (
    "قال وزير الزراعة إن محصول القمح ارتفع 12 في المئة هذا العام. وأضاف أن مزارعي الدلتا باعوا "
    "محصولهم للمطاحن، وأن الوزارة تدعم محصول القمح بالأسمدة والبذور. وأكد مزارعو الدلتا أن "
    "شبكة الري قديمة، وطالبوا بتجديد شبكة الري يوم الخميس."
)


@pytest.fixture(scope="module", params=["spacy_arsum:models/ar-keyphrases.npz", None])
def phrases(request):
    """Every phrase of a text, with the shipped weights and with the built-in ones."""
    stage = "components.arsum_keyphrases"
    overrides = {f"{stage}.model": request.param, f"{stage}.count": 100}
    summarize = partial(spacy_arsum.summarize, config=spacy_arsum.load("ar", overrides=overrides))
    return lambda text, **given: [one.text for one in summarize(text, **given).keyphrases]


def test_a_short_news_item_gives_its_topics_first(phrases):
    assert {"محصول القمح", "شبكة الري", "وزير الزراعة"} <= set(phrases(NEWS)[:5])


def test_verbs_numbers_dates_and_owned_nouns_are_left_out(phrases):
    unwanted = {"قال", "وأضاف", "أضاف", "أكد", "ارتفع", "12", "العام", "الخميس", "محصولهم"}
    assert not unwanted & set(" ".join(phrases(NEWS)).split())


def test_phrases_cross_no_punctuation_or_conjunction(phrases):
    found = phrases("العمل في المصنع، والراحة. القمح والشعير. القمح والشعير.")
    assert set(found) == {"العمل", "المصنع", "الراحة", "القمح", "الشعير"}


def test_a_preposition_links_words_only_when_that_recurs(phrases):
    assert "الحق في التعليم" not in phrases("نطالب بالحق في التعليم.")
    assert phrases("نطالب بالحق في التعليم. ونحمي الحق في التعليم.") == ["الحق في التعليم"]


def test_a_phrase_does_not_run_past_its_noun_phrase(phrases):
    found = phrases("سجلت الصادرات انخفاضا. منحت الوزارة قروضا. تجدد الخلايا. درسنا خلايا الدم.")
    assert [text for text in found if " " in text] == ["خلايا الدم"]


def test_variants_are_one_phrase_with_all_their_spans(nlp):
    (phrase,) = nlp("محطة. والمحطة. بالمحطة. محطات.")._.keyphrases
    assert phrase.text == "المحطة"
    assert [span.text for span in phrase.spans] == ["محطة", "والمحطة", "بالمحطة", "محطات"]


def test_parts_of_a_better_phrase_are_left_out(phrases):
    assert not {"القمح", "محصول", "الري", "شبكة"} & set(phrases(NEWS))


@pytest.mark.parametrize(
    ("long", "short"), [("pa pb", "pb"), ("na ab ac", "na ac"), ("na ab ac", "nas ab")]
)
def test_a_phrase_and_its_short_form_do_not_both_appear(tagged, scored, long, short):
    found = scored(Salient(), tagged(f"{long}. " * 2 + f"{short}. " * 9))
    assert len(found.keys() & {long, short, short.replace("s", "")}) == 1


def test_a_word_that_mostly_stands_alone_stays_beside_a_phrase_with_it(tagged, scored):
    assert {"na pb", "pb"} <= scored(Salient(), tagged("na pb. " * 2 + "pb. " * 9)).keys()


def test_the_title_and_headings_raise_their_phrases(phrases, article_text):
    plain = phrases(article_text)
    late = plain[15]
    assert phrases(article_text, title=f"تقرير عن {late}").index(late) < 15
    assert phrases(f"{article_text}\n\n== {late} ==\n\nكان الطقس معتدلا.").index(late) < 5


@pytest.mark.parametrize(
    "furniture",
    [
        "{{معلومات مدينة|الخريطة}}",
        '<span class="note">',
        "Map.png|تصغير|يسار|",
        "https://example.com/news",
        "مصدر الصورة Photo Agency",
    ],
)
def test_markup_and_credits_are_never_phrases(phrases, furniture):
    found = phrases(f"{furniture}\n\n{NEWS}\n\n{furniture}\n\nكان الطقس معتدلا.")
    assert found
    assert not set(re.findall(r"\w+", furniture)) & set(re.findall(r"\w+", " ".join(found)))


@pytest.mark.parametrize("mark", ["\N{ARABIC FATHA}", "\N{ARABIC TATWEEL}"])
def test_diacritics_and_tatweel_change_no_phrase(phrases, article_text, mark):
    marked = re.sub("(?<=[\u0621-\u064a])(?=[\u0621-\u064a])", mark, article_text)
    found = [text.replace(mark, "") for text in phrases(marked)]
    assert found == [text.replace(mark, "") for text in phrases(article_text)]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.sampled_from([*NEWS.split(), "\n\n", "{", "}", "|", "NASA", "«"]), max_size=30))
def test_any_text_gives_distinct_real_spans_best_first(nlp, words):
    found = nlp(" ".join(words))._.keyphrases
    scores = [phrase.score for phrase in found]
    assert scores == sorted(scores, reverse=True)
    assert all(0 <= score <= 1 for score in scores)
    assert len({phrase.text for phrase in found}) == len(found)
    for phrase in found:
        assert any(" ".join(span.text.split()).endswith(phrase.text[2:]) for span in phrase.spans)
        assert not re.search(r"[^\w ]", phrase.text)


def test_without_tags_capitals_and_stop_words_are_the_cues(plug_in):
    stop_words = {"the", "a", "of", "in", "is", "and", "has", "it", "by"}
    plug_in("languages", "xx", lambda: LanguageData(name="Any", stop_words=stop_words))
    overrides = {"components.arsum_keyphrases.extractor.@arsum_keyphrases": "arsum.salient.v1"}
    doc = spacy_arsum.load("xx", overrides=overrides)(
        "The harbour is in Oslo and it has a fish market. The fish market is by the quay."
    )
    assert [phrase.text for phrase in doc._.keyphrases] == [
        "fish market",
        "Oslo",
        "harbour",
        "quay",
    ]


def test_training_learns_a_taste_that_the_built_in_weights_lack(lesson, tagged, scored):
    def text(seed):
        nouns = [f"n{letter}" for letter in random.Random(seed).sample("abcdefghijklm", 6)]
        return ". ".join([*nouns[:5] * 3, f"{nouns[5]} ax"]), f"{nouns[5]} ax"

    unseen, wanted = text(99)
    extractor = Salient()
    assert next(iter(scored(extractor, tagged(unseen)))) != wanted
    extractor.load(extractor.fit([lesson(*text(seed)) for seed in range(20)]))
    assert next(iter(scored(extractor, tagged(unseen)))) == wanted


def test_the_network_learns_what_no_linear_model_can():
    features = np.random.default_rng(0).normal(5, 3, (len(FEATURES), 12_000)).astype(np.float32)
    wanted = (features[0] > 5) == (features[1] > 5)
    fitted = model.fitted(features[:, 2000:], wanted[2000:])
    assert ((fitted(features[:, :2000]) > 0) == wanted[:2000]).mean() > 0.85


def test_lessons_without_a_usable_keyphrase_teach_nothing(lesson):
    lessons = [lesson("na nb"), lesson("na nb", "absent"), lesson("vx", "vx"), lesson("", "na")]
    assert Salient().fit(lessons) is None


def test_the_weights_of_another_extractor_are_refused():
    overrides = {"components.arsum_keyphrases.model": "spacy_arsum:models/kpas.npz"}
    with pytest.raises(ConfigError, match="other features"):
        spacy_arsum.load("ar", overrides=overrides)(NEWS)


@pytest.mark.parametrize("setting", [{"max_length": 0}, {"title_weight": float("nan")}])
def test_impossible_settings_are_refused(setting):
    with pytest.raises(ConfigError, match=next(iter(setting))):
        Salient(**setting)


def test_the_shipped_weights_hold_up_on_a_corpus_they_never_saw(nlp, data):
    def forms(article, texts):
        return {tuple(article.analyse(text).keys("stem").tolist()) for text in texts}

    scores = []
    for line in (data / "arabic" / "akec.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        doc = nlp(row["text"])
        found = forms(Article.of(doc), (phrase.text for phrase in doc._.keyphrases))
        wanted = forms(Article.of(doc), row["keyphrases"])
        scores.append(2 * len(found & wanted) / (10 + len(wanted)))
    assert np.mean(scores) > 0.27
