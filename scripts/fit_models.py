"""Fits every shipped model again, as `arsum train` would, and rewrites its file.

python -m scripts.fit_models DATA
"""

import argparse
from pathlib import Path

from spacy_arsum.config import weights
from spacy_arsum.pipeline.bundle import stages_of
from spacy_arsum.training import train

ROOT = Path(__file__).parent.parent
CORE = ROOT / "spacy_arsum" / "models"
TURKISH = ROOT / "plugins" / "turkish" / "spacy_arsum_turkish" / "models"
ENGLISH = ROOT / "plugins" / "english" / "spacy_arsum_english"
MODELS = [
    # The preset, its stage, the data sets, and the file.
    ("ar", "arsum_keyphrases", "arabic", "logmani alarabiya", CORE / "ar-keyphrases.npz"),
    ("ar", "arsum_ranker", "arabic", "easc xlsum aic wiki-lead", CORE / "ar-ranker.npz"),
    ("en", "arsum_keyphrases", "english", "inspec", ENGLISH / "en-keyphrases.npz"),
    ("kpas", "arsum_keyphrases", "arabic", "logmani", CORE / "kpas.npz"),
    ("qaroush-ml", "arsum_ranker", "arabic", "easc", CORE / "qaroush-ml-khoja.npz"),
    ("tr", "arsum_ranker", "turkish", "news20 tes sadedegel wikipedia", TURKISH / "tr-ranker.npz"),
    ("ar", "arsum_ranker", "questions", "xquad-ar arcd dialects", CORE / "questions.npz"),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA", help="the folder of corpora")
    data = parser.parse_args().data
    for preset, factory, language, sets, target in MODELS:
        trained = train([data / language / f"{name}.jsonl" for name in sets.split()], preset)
        (stage,) = (stage for stage in stages_of(trained.nlp) if stage.factory == factory)
        fitted = stage.weights()
        if language == "questions":
            fitted = {"scorer": fitted["scorer"]}
        target.write_bytes(weights.dumps(fitted))
        print(f"wrote {target.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
