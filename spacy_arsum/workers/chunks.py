"""Sends entries to a pool in chunks, and yields what becomes of them in input order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from spacy_arsum.documents import Document, Entry, Failure, Unparsed
from spacy_arsum.workers.pool import Pool, T, WorkerDied

CHUNK_ENTRIES = 128
CHUNK_CHARACTERS = 400_000
CHUNKS_PER_WORKER = 4
KILLED_ITS_WORKER = "this document made its worker die each time; it may need more memory"


def in_order(
    entries: Iterable[Entry],
    work: Callable[[Sequence[Entry]], T],
    pool: Pool,
    failed: Callable[[Failure, Entry], T],
) -> Iterator[T]:
    """Only a few chunks for each worker are in flight, so memory does not grow with the input.

    `failed` stands in for `work` on an entry that kills its worker.
    """
    in_flight: deque[tuple[list[Entry], Callable[[], T]]] = deque()

    def collect_oldest() -> Iterator[T]:
        chunk, result = in_flight.popleft()
        try:
            yield result()
        except WorkerDied:
            # Wait for the other chunks, so that a crash can be traced to one document.
            for _, other in in_flight:
                with suppress(WorkerDied):
                    other()
            yield from map(retry_alone, chunk)

    def retry_alone(entry: Entry) -> T:
        try:
            return pool.submit(partial(work, [entry]))()
        except WorkerDied:
            # If an empty chunk also kills a worker, no document is at fault: this raises.
            pool.submit(partial(work, []))()
            return failed(Failure(id=entry.id, error=KILLED_ITS_WORKER), entry)

    for chunk in _chunks(entries):
        in_flight.append((chunk, pool.submit(partial(work, chunk))))
        while len(in_flight) >= CHUNKS_PER_WORKER * max(pool.size, 1):
            yield from collect_oldest()
    while in_flight:
        yield from collect_oldest()


def _chunks(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    chunk: list[Entry] = []
    size = 0
    for entry in entries:
        chunk.append(entry)
        if isinstance(entry, Document | Unparsed):
            size += len(entry.text) if isinstance(entry, Document) else entry.size
        if len(chunk) == CHUNK_ENTRIES or size >= CHUNK_CHARACTERS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
