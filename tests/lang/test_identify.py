import json
import pickle

import pytest

from spacy_arsum import InputError, LanguageData
from spacy_arsum.lang.identify import check_language, likeliest_language

PERSIAN = "دولت اعلام کرد که این طرح از سال آینده در همه شهرها اجرا می‌شود و مردم را یاری خواهد داد."
URDU = "حکومت نے کہا ہے کہ یہ منصوبہ اگلے سال سے تمام شہروں میں شروع ہو گا اور لوگوں کو مدد ملے گی۔"
FRENCH = (
    "Le conseil a décidé que les travaux du pont commenceront dans une semaine, avec des aides."
)
ENGLISH = "Çağla Öztürk and Gökhan Şükür flew from İzmir to Eskişehir with Özgür Güçlü for the cup."
TURKISH = "Belediye, koprunun onarimi icin bir hafta sonra calismalara baslayacak ve yol cok dolu."
DIALECTS = [
    "انا مش عارف هو عايز ايه بالظبط، بس ده اللي حصل امبارح لما رحنا الشغل وماكانش فيه حد.",
    "شلونك؟ چان اكو هواية ناس بالسوگ، وگلت لاخوي باچر نروح هم نشوف شكو ماكو يا معود.",
    "واش نتا باغي تمشي دابا؟ راه ما كاينش الطوبيس، خاصنا نتسناو شي شوية حيت بزاف ديال الناس.",
    "شو بدك تعمل هلق؟ ما بعرف ليش هيك صار، بس بكرا منروح لعندن ومنحكي معن شوي.",
]


@pytest.fixture(autouse=True)
def plugins():
    pytest.importorskip("spacy_arsum_english")
    pytest.importorskip("spacy_arsum_turkish")


@pytest.mark.parametrize(
    ("text", "expected", "found", "code", "advice"),
    [
        (PERSIAN, "ar", "fa", "other_language", "Persian.*a language plugin"),
        (PERSIAN.replace("ی", "ي").replace("ک", "ك") * 99, "ar", "fa", "other_language", "Persian"),
        (URDU, "ar", "ur", "other_language", "Urdu"),
        (FRENCH, "en", "fr", "other_language", "French, but the pipeline is for English"),
        (FRENCH.upper(), "tr", "fr", "other_language", "French"),
        (ENGLISH, "tr", "en", "other_language", "with -c en$"),
        (TURKISH, "en", "tr", "other_language", "with -c tr$"),
        (ENGLISH, "ar", "en", "other_script", "Latin script.*with -c en$"),
        ("Solar panels", "ar", None, "other_script", "with -c en or -c tr$"),
        ("Совет решил начать ремонт моста.", "en", None, "other_script", "Cyrillic"),
    ],
    ids=lambda value: str(value)[:8],
)
def test_another_language_is_refused_by_name(text, expected, found, code, advice):
    with pytest.raises(InputError, match=advice) as raised:
        check_language(text, expected)
    from_a_worker = pickle.loads(pickle.dumps(raised.value))
    assert str(from_a_worker) == str(raised.value)
    assert from_a_worker.code == code
    assert from_a_worker.values == {"expected": expected, "found": found}


@pytest.mark.parametrize(
    ("text", "code"),
    [
        *((text, "ar") for text in DIALECTS),
        ("قال الوزیر إن الحکومة ستبدأ فی تنفیذ المشروع الذی أعلنت عنه.", "ar"),
        ("تعمل مكتبة TensorFlow مع Python و the Keras API على بطاقات NVIDIA الحديثة.", "ar"),
        ("تمر، قمح، زيتون، عنب", "ar"),
        (ENGLISH, "en"),
        ("They read Le Monde in Rio de Janeiro and Los Angeles, and then left for La Paz.", "en"),
        ("Solar energy", "en"),
        (TURKISH, "tr"),
        ("Güneş enerjisi", "tr"),
    ],
    ids=lambda value: value[:8],
)
def test_a_text_is_told_from_its_neighbours_and_accepted(text, code):
    assert likeliest_language(text, ["tr", "en", "ar"]) == code
    check_language(text, code)


def test_a_plugins_language_is_no_rival_of_itself(plug_in):
    plug_in("languages", "fa", lambda: LanguageData(name="Persian", script="ARABIC"))
    assert likeliest_language(PERSIAN, ["ar", "fa"]) == "fa"
    check_language(PERSIAN, "fa")
    with pytest.raises(InputError, match=r"with -c fa$"):
        check_language(PERSIAN, "ar")


def test_a_plugin_with_few_stop_words_is_not_taken_for_a_relative(plug_in):
    plug_in("languages", "nb", lambda: LanguageData(name="Norwegian", stop_words=["ikke"]))
    check_language("Det er en bro som skal bygges for at folk kan komme til byen med bil.", "nb")


def test_no_question_in_five_dialects_is_refused(data):
    lines = (data / "questions" / "dialects.jsonl").read_text(encoding="utf-8").splitlines()
    for row in map(json.loads, lines):
        questions = [one["question"] for one in row["questions"]]
        for text in (*questions, " ".join(questions)):
            check_language(text, "ar")
