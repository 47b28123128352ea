"""The ways in which a written word may divide into proclitics, a host and a pronoun."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from operator import attrgetter
from typing import Any

from spacy_arsum.lang.ar.morphology.letters import ARTICLE, LAM, SIN
from spacy_arsum.lang.ar.morphology.lexicon import Affix, affixes

_NOTHING = Affix("", "", 0.0, "")
_NOMINAL = frozenset({"nominal"})
_IMPERFECT = frozenset({"imperfect"})
_ANY = _NOMINAL | _IMPERFECT | {"perfect"}


@dataclass(frozen=True, slots=True)
class Proclitics:
    """All that precedes a host."""

    length: int
    cost: float
    particle: str
    """The group of the last clitic before the article or the host, if any."""
    kept: str
    """What stays when conjunction and preposition go: the article, or the mark of the future."""
    hosts: frozenset[str]
    """The categories of word that may follow."""


@dataclass(frozen=True, slots=True)
class Split:
    """A division of any word with certain edges. The host is `word[span] + restored`."""

    cost: float
    span: slice
    restored: str
    before: Proclitics
    definiteness: str
    """`definite` with the article, `owned` with a pronoun, or else `indefinite`."""


@cache
def _sequences() -> list[tuple[str, Proclitics]]:
    found = []
    for first in (_NOTHING, *affixes("conjunction")):
        for second in (_NOTHING, *affixes("preposition", "before-imperfect")):
            text, cost = first.written + second.written, first.cost + second.cost
            particle = second.group or first.group
            if second.group == "before-imperfect":
                kept = SIN if second.written == SIN else ""
                found.append((text, Proclitics(len(text), cost, particle, kept, _IMPERFECT)))
                continue
            hosts = _NOMINAL if second.written else _ANY
            found.append((text, Proclitics(len(text), cost, particle, "", hosts)))
            # Clitics before the article are hardly ever letters of the host.
            definite = Proclitics(len(text) + 2, cost / 10 + 0.1, particle, ARTICLE, _NOMINAL)
            if second.written == LAM:
                # The article loses its alif here, and all of itself before a host's own lam.
                found.append((text + LAM, replace(definite, length=len(text) + 1)))
                found.append((text + LAM, replace(definite, length=len(text), cost=0.6)))
            else:
                found.append((text + ARTICLE, definite))
    return found


@cache
def _enclitics() -> list[Affix]:
    """All that may follow a host, with the letters of the host that change before it."""
    found = [_NOTHING, *affixes("pronoun", "misspelled")]
    for pronoun in affixes("pronoun"):
        for change in affixes("before-pronoun"):
            cost = pronoun.cost + change.cost - 0.05
            found.append(Affix(change.written + pronoun.written, change.restored, cost, "pronoun"))
    return found


def _longest_of(runs: set[str]) -> str:
    """A pattern that branches letter by letter, so that no letter is read twice."""
    branches = "|".join(
        first + _longest_of({run[1:] for run in runs if run[:1] == first})
        for first in sorted({run[0] for run in runs if run})
    )
    return f"(?:{branches}){'?' * ('' in runs)}" if branches else ""


@cache
def _longest_runs() -> list[Callable[[str], Any]]:
    """Matchers that cannot fail. The second reads a word backwards, so that it need not search."""
    heads = {run for run, _ in _sequences()}
    tails = {after.written[::-1] for after in _enclitics()}
    return [re.compile(_longest_of(runs)).match for runs in (heads, tails)]


def edges(word: str) -> tuple[str, str]:
    """The longest run of possible clitics at each end. They alone decide how a word may divide."""
    head, tail = _longest_runs()
    return head(word)[0], tail(word[::-1])[0][::-1]


@cache
def proclitics(head: str) -> list[Proclitics]:
    """What the first letters may be, cheapest first."""
    options = [option for text, option in _sequences() if head.startswith(text)]
    if any(option.kept == ARTICLE for option in options):
        # Few hosts begin with the article's letters.
        options = [replace(o, cost=o.cost + 0.8 * (o.kept != ARTICLE)) for o in options]
    return sorted(options, key=attrgetter("cost"))


@cache
def splits(head: str, tail: str) -> list[Split]:
    """Every division of a word with these edges, cheapest first. A host needs two letters."""
    enclitics = [after for after in _enclitics() if tail.endswith(after.written)]
    found = (
        _split(before, after)
        for before in proclitics(head)
        for after in enclitics
        if before.kept != ARTICLE or after.group != "pronoun"
    )
    return sorted(found, key=attrgetter("cost"))


@cache
def _split(before: Proclitics, after: Affix) -> Split:
    plain = "definite" if before.kept == ARTICLE else "indefinite"
    definiteness = "owned" if after.group == "pronoun" else plain
    span = slice(before.length, -len(after.written) or None)
    return Split(before.cost + after.cost, span, after.restored, before, definiteness)
