"""Where the marks of the report's plots go. The template draws them as SVG."""

from dataclasses import dataclass

import numpy as np

from spacy_arsum.evaluation.retrieval import RECALL_LEVELS
from spacy_arsum.evaluation.tables import Table

# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_DASHES = ("none", "9 3", "9 3 2 3")
_STEPS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5)
_MOST_TICKS = 6


@dataclass(frozen=True)
class Series:
    """One system's marks. Places run from 0 to 1 along their axis."""

    name: str
    colour: str
    dash: str
    mean: float
    low: float
    high: float
    curve: list[tuple[float, float]]


@dataclass(frozen=True)
class Plots:
    series: list[Series]
    ticks: list[tuple[float, str]]
    """Those of the axis that the intervals lie on."""


def plots_of(table: Table) -> Plots:
    spans = {}
    for system in table.systems:
        one = table.estimate(system)
        spans[system] = [one.mean if end is None else end for end in (one.mean, one.low, one.high)]
    ends = np.clip(list(spans.values()), 0, 1)
    step = next(step for step in _STEPS if np.ptp(ends) / step < _MOST_TICKS - 1)
    first = np.floor(ends.min() / step)
    ticks = np.arange(first, max(np.ceil(ends.max() / step), first + 1) + 1) * step
    places = ((ends - ticks[0]) / np.ptp(ticks)).tolist()
    series = []
    for index, (system, (mean, low, high)) in enumerate(zip(spans, places, strict=True)):
        turn, colour = divmod(index, len(_COLOURS))
        is_baseline = system not in table.baselines
        style = ("#777", "2 4") if is_baseline else (_COLOURS[colour], _DASHES[turn % len(_DASHES)])
        curve = table.curve(system)
        points = [] if curve is None else np.column_stack([RECALL_LEVELS, curve]).tolist()
        series.append(Series(system, *style, mean, low, high, points))
    return Plots(series, [(i / (len(ticks) - 1), f"{tick:.2f}") for i, tick in enumerate(ticks)])
