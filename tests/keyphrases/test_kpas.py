"""Each expected value is worked out from the paper's definitions."""

import numpy as np
import pytest
import spacy

import spacy_arsum
from spacy_arsum import ConfigError, Phrase
from spacy_arsum.keyphrases.kpas import FEATURES, KPAS, tag_filtered

TEXT = "vx na ab, nc ix nas; nd?\n\nnas ab."


def feature_rows(article, **settings):
    found, spellings = tag_filtered(article), article.words.spellings
    runs = zip(found.firsts, found.lengths, strict=True)
    texts = (" ".join(spellings[first : first + length]) for first, length in runs)
    return dict(zip(texts, KPAS(**settings).features(article, found).tolist(), strict=True))


def test_tags_filter_the_candidates(tagged):
    found = feature_rows(tagged("ab na ix nb ac vx nc ix, nd 12 unknown ne nf ng"))
    assert set(found) == {
        *("na", "na ix nb", "nb", "nb ac", "nc", "nd", "unknown", "ne", "nf", "ng"),
        *("unknown ne", "ne nf", "nf ng", "unknown ne nf", "ne nf ng"),
    }


def test_arabic_candidates_take_adjectives_prepositions_and_conjoined_nouns(nlp):
    doc = nlp("تدعم الوزارة البحث في الزراعة والصناعة الحديثة.")
    found = feature_rows(spacy_arsum.Article.of(doc))
    assert {"البحث في الزراعة", "الزراعة والصناعة الحديثة"} <= found.keys()
    assert not {"تدعم", "تدعم الوزارة", "البحث في", "في الزراعة", "الحديثة"} & found.keys()


def test_every_candidate_of_table_2_is_found():
    sentence = "إن مشاريع التعليم عن بعد تعتبر من أهم تقنيات الاتصالات والمعلومات."
    found = feature_rows(spacy_arsum.Article.of(spacy_arsum.load("kpas")(sentence)))
    assert found.keys() >= {
        *("مشاريع", "مشاريع التعليم", "التعليم", "التعليم عن بعد", "بعد", "تقنيات", "الاتصالات"),
        *("تقنيات الاتصالات", "تقنيات الاتصالات والمعلومات", "الاتصالات والمعلومات"),
    }
    assert found["بعد"][FEATURES.index("WRF")] == 1


def test_the_same_word_as_a_preposition_ends_no_candidate(nlp):
    found = feature_rows(spacy_arsum.Article.of(nlp("عاد الطلاب من بعد العطلة.")))
    assert found.keys() == {"الطلاب", "العطلة"}


def test_the_preset_summarizes_in_the_papers_units():
    doc = spacy_arsum.load("kpas")("زاد الإنتاج 1,5 طن، وقل الهدر: هذا خبر - وذاك رأي.")
    assert [unit.text.split()[0] for unit in doc.sents] == ["زاد", "وقل", "هذا", "وذاك"]


def test_the_eight_features_are_measured_in_clause_units(tagged):
    # Four units, of 3, 3, 1 and 2 words. The commonest phrase and word is na, seen three times.
    found = feature_rows(tagged(TEXT))
    assert found["na ab"] == pytest.approx([2 / 3, 2 / 3, 1, 0, 1 / 3, 2 / 3, 0, 0])
    assert found["nc ix nas"] == pytest.approx([1, 1 / 3, 1, 1 / 4, 0, 1, 1, 0])
    assert found["nd"] == pytest.approx([1 / 3, 1 / 3, 1 / 3, 2 / 4, 0, 1, 1, 1])


def test_units_can_be_whole_sentences(tagged):
    found = feature_rows(tagged(TEXT), also_at="")
    assert found["nd"] == pytest.approx([1 / 3, 1 / 3, 1 / 3, 0, 6 / 7, 1 / 7, 0, 1])


def test_units_end_with_a_line_that_another_component_ran_on_from():
    def scores(*before):
        nlp = spacy.blank("ar")
        for name in before:
            nlp.add_pipe(name)
        nlp.add_pipe("arsum", config={"preset": "kpas"})
        doc = nlp("محطة شمسية جديدة\n\nافتتحت الوزارة محطة في الجنوب. توفر المحطة الكهرباء.")
        return {phrase.text: phrase.score for phrase in doc._.keyphrases}

    assert scores("sentencizer") == scores() != {}


def test_the_score_is_the_posterior_of_a_linear_discriminant(lesson, scored):
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

    taught = lesson(TEXT + " ne nf: vx ng nh ai? nf, nj ix nk ne nf.", "nas ab", "ne nf", "ng")
    rows = feature_rows(taught.article)
    wanted = [text in ("na ab", "ne nf", "ng") for text in rows]
    reference = LinearDiscriminantAnalysis().fit([*rows.values()], wanted)
    extractor = KPAS()
    extractor.load(extractor.fit([taught]))
    found = scored(extractor, taught.article)
    expected = reference.predict_proba([rows[text] for text in found])[:, 1]
    assert list(found.values()) == pytest.approx(expected)
    assert list(found.values()) == sorted(found.values(), reverse=True)


def test_lessons_without_a_usable_keyphrase_teach_nothing(lesson):
    assert KPAS().fit([lesson(TEXT), lesson(TEXT, "absent"), lesson("vx vy", "vx")]) is None


def test_weights_for_other_features_are_refused():
    with pytest.raises(ConfigError, match="other features"):
        KPAS().load({"features": np.array(FEATURES[::-1])})


@pytest.mark.parametrize(
    ("heuristic", "expected"),
    [
        ("sum", [0.8, 1, 0.3, 0]),
        ("count", [1 / 2, 1, 1, 0]),
        ("coverage", [1, 1, 1, 0]),
        ("merged", [2.3, 3, 2.3, 0]),
    ],
)
@pytest.mark.parametrize("heading", ["", "aa bb\n\n"])
def test_heuristics(plug_in, heuristic, expected, heading):
    def extractor(article):
        scores = {"aa": 0.8, "bb": 0.2, "cc": 0.1}
        return [Phrase(score, 1, article.words.find([word])) for word, score in scores.items()]

    plug_in("keyphrases", "given", lambda: extractor)
    overrides = {
        "components.arsum_keyphrases.extractor.@arsum_keyphrases": "given",
        "components.arsum_features.features.keyphrases.heuristic": heuristic,
    }
    doc = spacy_arsum.load("kpas", overrides=overrides)(heading + "Aa xx aa. Aa bb. Bb cc. Yy.")
    assert [sentence._.score for sentence in doc.sents][-4:] == pytest.approx(expected)


def test_the_preset_takes_twelve_phrases_and_a_quarter_of_the_sentences(article_text):
    doc = spacy_arsum.load("kpas")(article_text)
    assert len(doc._.keyphrases) == 12
    assert "الطاقة الشمسية" in [phrase.text for phrase in doc._.keyphrases]
    assert len(doc._.summary.sentences) == len(doc._.summary.limit(ratio=1).sentences) // 4


def test_a_text_without_nouns_still_has_a_summary():
    doc = spacy_arsum.load("kpas")("في من على. إلى عن في.")
    assert (doc._.keyphrases, doc._.summary.text) == ([], "في من على.")
