"""The interface of a pool of workers, local or on a cluster."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from spacy_arsum.errors import ArsumError

T = TypeVar("T")


class WorkerDied(ArsumError):
    """A task was tried several times, and each time its worker died."""

    def __init__(self, message: str = "the worker died each time; it may be out of memory") -> None:
        super().__init__(message)


class Pool(Protocol):
    @property
    def size(self) -> int:
        """How many workers there are now."""

    def submit(self, task: Callable[[], T]) -> Callable[[], T]:
        """Start a task. The returned function waits for its result, and may be called again."""

    def close(self) -> None:
        """Cancel the unfinished tasks."""
