"""Qaroush et al. (2019): the sum of nine features, and five classifiers."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.result_sections import EASC, FOLDS, PUBLISHED
from benchmarks.result_sections.markdown import compared, pair, rouges, table, tested, verdict
from spacy_arsum.evaluation import System, Table, evaluate

RANKER = "components.arsum_ranker.ranker"
CLASSIFIERS = ("naive_bayes", "svm", "network", "tree", "forest")
REFERENCES = {"majority": "majority summary", "summaries": "five references"}
LABELS = {"majority": "majority", "summaries": "any"}


def score_method(data: Path) -> Iterator[str]:
    learned = System(
        "learned", "qaroush-score", {f"{RANKER}.@arsum_rankers": "arsum.learned_sum.v1"}
    )
    run = evaluate(data / EASC, ["qaroush-score", learned], folds=FOLDS)
    rows = []
    for references, name in REFERENCES.items():
        scores = run.table(references=references)
        ours = (rouges(scores, system) for system in ("qaroush-score", "learned", "Lead"))
        rows.append([name, pair(PUBLISHED["qaroush"][references]["score"]), *ours])
    yield "## Qaroush et al. (2019)"
    yield "### The score-based method"
    yield table(["references", "published", "`qaroush-score`", "learned weights", "Lead"], rows)
    majority, claimed = run.table(references="majority"), PUBLISHED["qaroush"]["majority"]["score"]
    found = majority.estimate("qaroush-score")
    outcome = "is **not reproduced**" if claimed[1] > (found.high or 0) else "is reproduced"
    yield f"""The published ROUGE-2 on majority summaries {outcome}: our 95% interval is
        {found.low:.3f} to {found.high:.3f}. The paper reports no Lead; the method is
        {compared(majority.gain("qaroush-score"), "it")}. With
        [learned weights](training.md#rankers), cross-validated, it is
        {compared(majority.gain("learned", over="qaroush-score"), "the plain sum")}."""


def classifiers(data: Path) -> Iterator[str]:
    yield "### The five classifiers"
    yield """All are cross-validated. The published summaries are every sentence classified Yes."""
    for references, name in REFERENCES.items():
        systems = [
            System(m, "qaroush-ml", {f"{RANKER}.method": m, f"{RANKER}.labels": LABELS[references]})
            for m in CLASSIFIERS
        ]
        matched = evaluate(data / EASC, systems, folds=FOLDS).table(references=references)
        own = evaluate(data / EASC, systems, folds=FOLDS, length="own").table(references=references)
        rows = [
            [
                f"`{method}`",
                pair(PUBLISHED["qaroush"][references][method]),
                rouges(own, method),
                rouges(own, own.baselines[method]),
                rouges(matched, method),
                tested(matched.gain(method)),
            ]
            for method in CLASSIFIERS
        ]
        yield f"With `labels = {LABELS[references]}`, against the {name}:"
        header = ["published", "every Yes", "Lead, as many sentences", "reference's length"]
        yield table(["classifier", *header, "ROUGE-2 over Lead, reference's length"], rows)
        yield _best_classifier(own, PUBLISHED["qaroush"][references])


def _best_classifier(scores: Table, published: dict[str, list[float]]) -> str:
    theirs = max(CLASSIFIERS, key=lambda method: published[method][1])
    others = (method for method in CLASSIFIERS if method != theirs)
    rival = max(others, key=lambda method: scores.estimate(method).mean)
    gain = scores.gain(theirs, over=rival)
    return f"""The paper finds `{theirs}` best by ROUGE-2. That {verdict(gain)}: taking every Yes,
        it is {compared(gain, f"`{rival}`")}."""
