"""What arrives at a part of what its config block says."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pytest
import spacy

import spacy_arsum

TEXT = "افتتحت الوزارة محطة شمسية. توفر المحطة الكهرباء."
FEATURE = "components.arsum_features.features.added"


@spacy.registry.misc("test.double.v1")
def make_double():
    return lambda values: 2 * values


@dataclass(frozen=True, kw_only=True)
class Capped:
    most: int | None = 1
    change: Any = None

    def __call__(self, article):
        return (self.change or np.asarray)(article.lengths.clip(0, self.most))


def as_pipe(overrides, folder):
    config = spacy_arsum.read_config("lead", overrides)
    config.to_disk(folder / "mine.cfg")
    nlp = spacy.blank("ar")
    nlp.add_pipe("arsum", config={"preset": str(folder / "mine.cfg")})
    return nlp


def as_saved_pipe(overrides, folder):
    nlp = spacy.blank("ar")
    nested = {"components": {"arsum_features": {"features": {"added": overrides[FEATURE]}}}}
    nlp.add_pipe("arsum", config={"preset": "lead", "overrides": nested})
    nlp.to_disk(folder)
    return spacy.load(folder)


def as_saved(overrides, folder):
    spacy_arsum.load("lead", overrides=overrides).to_disk(folder)
    return spacy.load(folder)


@pytest.mark.parametrize("make", [as_pipe, as_saved_pipe, as_saved])
@pytest.mark.parametrize(
    ("settings", "expected"),
    [({}, [1, 1]), ({"most": None}, [4, 3]), ({"change": {"@misc": "test.double.v1"}}, [2, 2])],
    ids=["default", "null", "misc"],
)
def test_a_setting_arrives(plug_in, tmp_path, make, settings, expected):
    plug_in("features", "capped", Capped)
    nlp = make({FEATURE: {"@arsum_features": "capped", **settings}}, tmp_path)
    assert [sent._.features["added"] for sent in nlp(TEXT).sents] == expected


def test_a_pipe_that_could_not_be_loaded_again_is_not_saved(tmp_path):
    nlp = spacy.blank("ar")
    nlp.add_pipe("arsum", config={"overrides": {FEATURE: {"@arsum_features": "arsum.lead.v1"}}})
    assert next(nlp(TEXT).sents)._.features["added"] == 1
    with pytest.raises(spacy_arsum.ConfigError, match="give it as nested dicts"):
        nlp.to_disk(tmp_path)


def test_a_misspelled_word_list_is_named_even_beside_a_broken_language(plug_in):
    plug_in("languages", "aa", lambda: 1 / 0)
    block = {"@arsum_features": "qaroush.word_list.v1", "word_list": "cues"}
    with pytest.raises(spacy_arsum.ConfigError, match=r"word list 'cues' \(did you mean 'cue'"):
        spacy_arsum.load("lead", overrides={FEATURE: block})(TEXT)


def test_one_string_is_one_phrase(nlp):
    assert spacy_arsum.Article.of(nlp(TEXT)).words.find("محطة شمسية").tolist() == [2]
