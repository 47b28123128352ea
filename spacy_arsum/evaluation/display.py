"""Tables as rows of text, for the terminal and the report."""

from collections.abc import Sequence

from spacy_arsum.evaluation.statistics import Estimate
from spacy_arsum.evaluation.tables import Evaluation, Table

Rows = list[list[str]]
"""The first is the header."""

_NAMES = {
    "rouge1": "ROUGE-1",
    "rouge2": "ROUGE-2",
    "rougeL": "ROUGE-L",
    "sentence": "sentence",
    "keyphrase": "keyphrase",
}
LABELS = {
    f"{key}_{part}": f"{name} {part[0].upper()}"
    for key, name in _NAMES.items()
    for part in ("precision", "recall", "f")
} | {
    "bleu": "BLEU",
    "average_precision": "AP",
    "average_precision_cut": "AP in summary",
    "break_even": "break-even",
    "words": "words",
    "answered": "answered",
}
_BRIEF = ("rouge1_f", "rouge2_f", "rougeL_f", "bleu", "sentence_f", "average_precision")


def as_text(evaluation: Evaluation, *, full: bool = False) -> str:
    """With `full`, every metric and category is shown."""
    blocks = []
    for table in evaluation.tables:
        grids = [overview(table)]
        if full:
            grids += [every_metric(table), categories(table)]
        blocks.append(f"{table.title}\n" + "\n\n".join(map(_aligned, filter(None, grids))))
    rival = " or ".join(dict.fromkeys(table.baseline for table in evaluation.tables))
    note = f"The interval and the paired t-test against {rival} are of the last metric before them."
    return "\n\n".join([*blocks, f"{evaluation.protocol}\n{note}"])


def overview(table: Table) -> Rows:
    """The main metrics, then the headline with its interval and its test against the baseline."""
    others = [metric for metric in _BRIEF if metric in table.metrics] or table.metrics
    metrics = [*(metric for metric in others if metric != table.headline), table.headline]
    tests = "95% interval", f"over {table.baseline}", "p"
    rows = [["system", *(LABELS[metric] for metric in metrics), *tests]]
    for system in table.systems:
        gain = table.gain(system)
        test = [f"{gain.mean:+z.3f}", p_value(gain.p)] if system in table.baselines else ["", ""]
        means = (_mean(table, system, metric) for metric in metrics)
        rows.append([system, *means, _interval(table.estimate(system)), *test])
    return rows


def every_metric(table: Table) -> Rows:
    rows = [[LABELS[m], *(_mean(table, s, m) for s in table.systems)] for m in table.metrics]
    return [["metric", *table.systems], *rows]


def categories(table: Table) -> Rows:
    """The headline metric in each category; nothing where the data names none."""
    rows = [
        [name, str(len(part.ids)), *(_mean(part, s, table.headline) for s in table.systems)]
        for name, part in table.by_category().items()
    ]
    header = [f"{LABELS[table.headline]} by category", f"{table.unit}s", *table.systems]
    return [header, *rows] if rows else []


def paired_tests(table: Table) -> Rows:
    """Each system's gain over each other in the headline metric, with its p."""

    def cell(system: str, other: str) -> str:
        gain = table.gain(system, over=other)
        return "" if system == other else f"{gain.mean:+z.3f} ({p_value(gain.p)})"

    rows = [[name, *(cell(name, other) for other in table.systems)] for name in table.systems]
    return [["row over column (p)", *table.systems], *rows]


def p_value(p: float | None) -> str:
    return "-" if p is None else "<0.001" if p < 0.001 else f"{p:.3f}"


def _mean(table: Table, system: str, metric: str) -> str:
    return f"{table.estimate(system, metric).mean:.{0 if metric == 'words' else 3}f}"


def _interval(estimate: Estimate) -> str:
    return "-" if estimate.low is None else f"{estimate.low:z.3f} to {estimate.high:z.3f}"


def _aligned(rows: Sequence[Sequence[str]]) -> str:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = (
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows
    )
    return "\n".join(map(str.rstrip, lines))
