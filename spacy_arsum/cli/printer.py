"""Prints results and failures in the format that was asked for."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from spacy_arsum.cli.options import Format
from spacy_arsum.cli.output import complain, complain_of, say, say_json
from spacy_arsum.documents import Failure, Id
from spacy_arsum.pipeline.runner import Made
from spacy_arsum.results.result import Result


@dataclass
class Printer:
    output: Format
    as_text: Callable[[Result], str]
    _status: int = 0
    _sections: list[tuple[Id | None, Result]] = field(default_factory=list)

    def show(self, document_id: Id, result: Result, *, among_others: bool = False) -> None:
        if result.warning:
            complain(f"{document_id}: {result.warning}")
        if self.output == Format.JSON:
            say_json(result.record(document_id))
        elif self.output == Format.HTML:
            self._sections.append((document_id, result))
        elif among_others:
            say(f"==> {document_id} <==\n{self.as_text(result)}\n")
        else:
            say(self.as_text(result))

    def fail(self, failure: Failure) -> None:
        self._status = 1
        complain_of(failure)
        if self.output == Format.JSON:
            say_json(failure.record())

    def successes(self, outcomes: Iterable[Made | Failure]) -> Iterator[Made]:
        """Prints the failures, and passes the others on."""
        for outcome in outcomes:
            if isinstance(outcome, Failure):
                self.fail(outcome)
            else:
                yield outcome

    def finish(self) -> int:
        """Print what had to wait for the last result, and return the exit status."""
        if self._sections:
            from spacy_arsum.results.view import page

            say(page(self._sections))
        return self._status
